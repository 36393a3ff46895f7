# Compiler flags and the layout of the build tree.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O1")
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE SPVHOUND_VERSION="${PROJECT_VERSION}")
# A newer compiler than Debian 12's has new warnings, which must not stop a user's build.
if(CMAKE_C_COMPILER_VERSION VERSION_LESS 15)
  set(fatal_warnings -Werror)
endif()
add_compile_options(-Wall -Wextra ${fatal_warnings} -Wshadow -Wformat=2 -Wundef
  "$<$<COMPILE_LANGUAGE:C>:-Wconversion;-Wmissing-prototypes;-Wstrict-prototypes;-Wvla>"
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
set(SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)

# The program finds these beside itself: see harness/builds/resources.c.
set(RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/spvhound)
file(MAKE_DIRECTORY ${RESOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)

# Where scripts/setup puts conda-forge's packages.
if(DEFINED ENV{SPVHOUND_TOOLS})
  set(TOOLS_DIR $ENV{SPVHOUND_TOOLS})
elseif(DEFINED ENV{XDG_DATA_HOME})
  set(TOOLS_DIR $ENV{XDG_DATA_HOME}/spvhound/tools)
else()
  set(TOOLS_DIR $ENV{HOME}/.local/share/spvhound/tools)
endif()

# All that the program needs at run time. Each part adds its own targets to it.
add_custom_target(resources ALL)

# A shared object that the worker loads after a tool's library, which resolves its symbols.
function(add_shim name)
  add_library(shim-${name} MODULE ${ARGN})
  set_target_properties(shim-${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${RESOURCE_DIR})
  target_link_libraries(shim-${name} PRIVATE harness_headers)
  add_dependencies(resources shim-${name})
endfunction()

# Makes the folder of a build whose libraries come from the system, and sets `system_build` to it.
function(add_system_build name program)
  set(folder ${RESOURCE_DIR}/tools/${name})
  file(MAKE_DIRECTORY ${folder}/lib)
  find_program(program_path ${program} NO_CACHE REQUIRED)
  cmake_path(GET program_path PARENT_PATH programs)
  if(programs MATCHES "^(/usr)?/bin$")
    file(WRITE ${folder}/system-programs "The stock tools of this build are in /usr/bin.\n")
  else()
    file(CREATE_LINK ${programs} ${folder}/bin SYMBOLIC)
  endif()
  set(system_build ${folder} PARENT_SCOPE)
endfunction()

# Makes the system's shared libraries of these names part of `system_build`.
function(link_system_libraries)
  foreach(name IN LISTS ARGN)
    find_library(shared_${name} lib${name}.so NO_CACHE REQUIRED)
    file(CREATE_LINK ${shared_${name}} ${system_build}/lib/lib${name}.so SYMBOLIC)
  endforeach()
endfunction()
