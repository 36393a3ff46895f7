# The system's SPIRV-Tools, as a build like any other.
add_system_build(spirv-tools-${spirv_tools_release} spirv-val)
set(names SPIRV-Tools SPIRV-Tools-opt SPIRV-Tools-link)

find_library(shared_optimizer libSPIRV-Tools-opt.so NO_CACHE)
if(shared_optimizer)
  link_system_libraries(${names})
  return()
endif()

# Debian ships static archives. Linked into shared libraries, they have the code of its programs.
set(linked "")
foreach(name IN LISTS names)
  find_library(archive_${name} lib${name}.a REQUIRED)
  set(library ${system_build}/lib/lib${name}.so)
  add_custom_command(OUTPUT ${library} DEPENDS ${archive_${name}} ${linked} VERBATIM
    COMMAND ${CMAKE_CXX_COMPILER} -shared -o ${library} -Wl,-soname,lib${name}.so
            -Wl,-rpath,$ORIGIN -Wl,-Bsymbolic-functions
            -Wl,--whole-archive ${archive_${name}} -Wl,--no-whole-archive ${linked})
  list(APPEND linked ${library})
endforeach()
add_custom_target(system-spirv-tools DEPENDS ${linked})
add_dependencies(resources system-spirv-tools)
