# The SPIR-V seeds, compiled from text into ${RESOURCE_DIR}/seeds/spirv. Target: `seeds`.
find_program(SEED_ASSEMBLER spirv-as REQUIRED)
find_program(SEED_DISASSEMBLER spirv-dis REQUIRED)
find_program(SEED_GLSLANG glslangValidator REQUIRED)

# The translator reads the bitcode of its own release.
foreach(suffix -14 -19 "")
  unset(kernel_compiler)
  unset(kernel_translator)
  find_program(kernel_compiler clang${suffix} NO_CACHE)
  find_program(kernel_translator llvm-spirv${suffix} NO_CACHE PATHS ${TOOLS_DIR}/llvm-spirv-19/bin)
  if(kernel_compiler AND kernel_translator)
    break()
  endif()
endforeach()

# Seeds under recent/ use extensions that Debian's assembler does not know.
set(recent_tools_version 2026.4)
set(recent_assembler ${TOOLS_DIR}/spirv-tools-${recent_tools_version}/bin/spirv-as)
file(GLOB recent_assembler CONFIGURE_DEPENDS ${recent_assembler})

set(seed_root ${PROJECT_SOURCE_DIR}/corpus/seeds/spirv)
file(GLOB_RECURSE seed_sources CONFIGURE_DEPENDS RELATIVE ${seed_root} ${seed_root}/*)
if(NOT recent_assembler)
  list(FILTER seed_sources EXCLUDE REGEX "/recent/")
  message(STATUS "No seeds for recent SPIR-V extensions: they need SPIRV-Tools "
                 "${recent_tools_version}, which scripts/setup adds when micromamba is on PATH")
endif()
if(NOT kernel_compiler OR NOT kernel_translator)
  list(FILTER seed_sources EXCLUDE REGEX "\\.cl$")
  message(STATUS "No seeds in OpenCL C: they need clang and llvm-spirv of one release")
endif()

set(seed_outputs)
foreach(seed IN LISTS seed_sources)
  set(assembler ${SEED_ASSEMBLER})
  if(seed MATCHES "/recent/")
    set(assembler ${recent_assembler})
  endif()
  string(REGEX REPLACE "recent/|\\.spvasm$" "" stem ${seed})
  set(output ${RESOURCE_DIR}/seeds/spirv/${stem}.spv)
  cmake_path(GET output PARENT_PATH output_folder)
  file(MAKE_DIRECTORY ${output_folder})
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${seed_root}/${seed} -DOUTPUT=${output}
            -DASSEMBLER=${assembler} -DDISASSEMBLER=${SEED_DISASSEMBLER} -DGLSLANG=${SEED_GLSLANG}
            -DCLANG=${kernel_compiler} -DTRANSLATOR=${kernel_translator}
            -P ${PROJECT_SOURCE_DIR}/cmake/CompileSeed.cmake
    DEPENDS ${seed_root}/${seed} ${PROJECT_SOURCE_DIR}/cmake/CompileSeed.cmake
    COMMENT "Compiling seed ${seed}" VERBATIM)
  list(APPEND seed_outputs ${output})
endforeach()
add_custom_target(seeds ALL DEPENDS ${seed_outputs})
