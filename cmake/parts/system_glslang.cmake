# The system's glslang compiles GLSL where no newer one is installed.
find_file(glslang_build_info glslang/build_info.h REQUIRED)
file(STRINGS ${glslang_build_info} glslang_release
     REGEX "define GLSLANG_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" glslang_release "${glslang_release}")
list(JOIN glslang_release . glslang_release)
add_system_build(glslang-${glslang_release} glslangValidator)

find_library(shared_glslang libglslang.so NO_CACHE)
if(shared_glslang)
  link_system_libraries(glslang glslang-default-resource-limits)
  return()
endif()

# Debian ships static archives, which are linked into the shared libraries that others have.
pkg_check_modules(glslang REQUIRED spirv glslang)
set(compiler ${system_build}/lib/libglslang.so)
set(limits ${system_build}/lib/libglslang-default-resource-limits.so)
add_custom_command(OUTPUT ${compiler} ${limits} DEPENDS ${glslang_build_info} VERBATIM
  COMMAND ${CMAKE_CXX_COMPILER} -shared -o ${compiler} -Wl,--no-undefined
          -Wl,-u,glslang_shader_create -Wl,-u,glslang_program_SPIRV_get
          -Wl,--start-group ${glslang_LDFLAGS} -Wl,--end-group
  COMMAND ${CMAKE_CXX_COMPILER} -shared -o ${limits} -Wl,-u,glslang_default_resource
          -lglslang-default-resource-limits)
add_custom_target(system-glslang DEPENDS ${compiler} ${limits})
add_dependencies(resources system-glslang)
