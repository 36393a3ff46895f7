# Debian ships SPIRV-Tools as static archives. Linked into shared libraries, they are a build like
# any other, with the same code as Debian's own programs.
pkg_check_modules(spirv_tools REQUIRED SPIRV-Tools)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" spirv_tools_release ${spirv_tools_VERSION})
set(system_build ${RESOURCE_DIR}/tools/spirv-tools-${spirv_tools_release})
file(MAKE_DIRECTORY ${system_build}/lib)
file(WRITE ${system_build}/system-programs "The stock tools of this build are in /usr/bin.\n")

set(linked "")
foreach(name SPIRV-Tools SPIRV-Tools-opt SPIRV-Tools-link)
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
