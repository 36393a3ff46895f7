# Compiles one SPIR-V seed: cmake -DSOURCE=... -DOUTPUT=... -DASSEMBLER=... [tools] -P this-file.
#
# GLSL and OpenCL C have no way to write an OpSourceExtension, so their settings line is a comment
# that is added to the compiler's output here. "// compile-with: FLAGS" adds compiler flags.

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${folder} RESULT_VARIABLE failed
                  OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
  if(failed)
    file(REMOVE ${OUTPUT})
    message(FATAL_ERROR "${SOURCE}: ${ARGV0} failed (${failed}):\n${printed}")
  endif()
endfunction()

function(assemble path)
  file(STRINGS ${path} header REGEX "^; Version: 1\\.[0-9]+$" LIMIT_COUNT 1)
  if(NOT header MATCHES "1\\.[0-9]+")
    message(FATAL_ERROR "${SOURCE}: no \"; Version: 1.N\" comment")
  endif()
  run(${ASSEMBLER} --target-env spv${CMAKE_MATCH_0} ${path} -o ${OUTPUT})
endfunction()

function(embed_settings settings)
  run(${DISASSEMBLER} --raw-id --no-indent ${OUTPUT} -o ${OUTPUT}.txt)
  file(READ ${OUTPUT}.txt text)
  string(REGEX MATCH "\nOp(Source|Name) .*" rest "${text}")
  if(NOT rest)
    message(FATAL_ERROR "${SOURCE}: no debug section to hold the settings")
  endif()
  string(REPLACE "${rest}" "\nOpSourceExtension \"${settings}\"${rest}" text "${text}")
  file(WRITE ${OUTPUT}.txt "${text}")
  assemble(${OUTPUT}.txt)
  file(REMOVE ${OUTPUT}.txt)
endfunction()

# The compilers get a bare file name, which keeps the checkout's path out of debug information.
cmake_path(GET SOURCE PARENT_PATH folder)
cmake_path(GET SOURCE FILENAME name)
if(name MATCHES "\\.spvasm$")
  assemble(${SOURCE})
  return()
endif()

file(READ ${SOURCE} source)
if(source MATCHES "// compile-with: ([^\n]+)")
  separate_arguments(flags UNIX_COMMAND "${CMAKE_MATCH_1}")
endif()
if(source MATCHES "// (spvhound-settings: env=([a-z0-9.]+))")
  set(settings "${CMAKE_MATCH_1}")
  set(environment ${CMAKE_MATCH_2})
endif()

if(name MATCHES "\\.cl$")
  set(standard CL2.0)
  if(environment STREQUAL "opencl1.2")
    set(standard CL1.2)
  endif()
  run(${CLANG} -c -emit-llvm -target spir64 -cl-std=${standard} -O1 -fdebug-compilation-dir=.
      ${flags} ${name} -o ${OUTPUT}.bc)
  if(environment)
    set(version_limit --spirv-max-version=1.0) # all that OpenCL takes, up to 2.1
  endif()
  run(${TRANSLATOR} ${version_limit} ${OUTPUT}.bc -o ${OUTPUT})
  file(REMOVE ${OUTPUT}.bc)
elseif(environment MATCHES "^opengl")
  run(${GLSLANG} -G ${flags} ${name} -o ${OUTPUT})
else()
  run(${GLSLANG} -V --target-env ${environment} ${flags} ${name} -o ${OUTPUT})
endif()
if(settings)
  embed_settings("${settings}")
endif()
