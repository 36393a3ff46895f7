# Stands in for a checkout of SPIRV-Tools: the same libraries and programs in the same places.
cmake_minimum_required(VERSION 3.25)
project(planted C)
include_directories(include)

function(add_placed_library name folder source)
  add_library(${name} SHARED ${source})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()
add_placed_library(SPIRV-Tools source validator.c)
add_placed_library(SPIRV-Tools-opt source/opt validator.c)
add_placed_library(SPIRV-Tools-link source/link validator.c)

add_library(main OBJECT main.c)
foreach(tool val dis as opt link)
  add_executable(spirv-${tool})
  target_link_libraries(spirv-${tool} main SPIRV-Tools SPIRV-Tools-opt SPIRV-Tools-link)
  set_target_properties(spirv-${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tools)
endforeach()
