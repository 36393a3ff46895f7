# The seeds for LLVM IR and MLIR, and the code that their targets' shims share. Each part is built
# only if its headers are installed.
file(GLOB_RECURSE ir_seeds CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/corpus
     corpus/seeds/llvm/*.ll corpus/seeds/mlir/*.mlir)
foreach(seed IN LISTS ir_seeds)
  configure_file(corpus/${seed} ${RESOURCE_DIR}/${seed} COPYONLY)
endforeach()

# The translator's options need no headers.
add_library(translator_options OBJECT harness/targets/shim_parts/translator_layouts.cpp
            harness/targets/shim_parts/translator_options.cpp)
target_link_libraries(translator_options PRIVATE harness_headers)

# The backend's and MLIR's shims use C++, so they fit this one version. The others use only the
# part of the C API that has not changed since LLVM 14, and serve every version.
set(IR_VERSION 22)
set(ir_advice "apt install llvm-${IR_VERSION}-dev libmlir-${IR_VERSION}-dev mlir-${IR_VERSION}-tools")
set(IR_PREFIX /usr/lib/llvm-${IR_VERSION} CACHE PATH "Where LLVM and MLIR ${IR_VERSION} are")
if(EXISTS ${IR_PREFIX}/include/llvm-c/Core.h)
  set(llvm_headers ${IR_PREFIX}/include)
elseif(EXISTS /usr/lib/llvm-14/include/llvm-c/Core.h)
  set(llvm_headers /usr/lib/llvm-14/include)
else()
  message(STATUS "No LLVM IR or MLIR targets: ${ir_advice}")
  return()
endif()

file(GLOB ir_shared_sources CONFIGURE_DEPENDS mutators/ir/*.c)
add_library(ir_shared STATIC base/buffer.c base/error.c base/memory.c base/text.c
            ${ir_shared_sources} mutators/triple.c mutators/llvm/parse.c
            harness/targets/shim_parts/llvm_fatal.c harness/targets/shim_parts/llvm_gate.c)
target_include_directories(ir_shared SYSTEM PUBLIC ${llvm_headers})
target_link_libraries(ir_shared PUBLIC harness_headers)
target_compile_options(ir_shared PUBLIC -Wno-deprecated-declarations)

function(add_ir_shim name library)
  add_shim(${name} ${ARGN})
  target_link_libraries(shim-${name} PRIVATE ${library})
  # The C++ is only glue, and optimizing LLVM's headers takes long.
  target_compile_options(shim-${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  # Unused parts of MLIR's C API would need symbols that libMLIR does not have.
  target_link_options(shim-${name} PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endfunction()

file(GLOB_RECURSE llvm_mutator_sources CONFIGURE_DEPENDS mutators/llvm/*.c)
list(FILTER llvm_mutator_sources EXCLUDE REGEX "/parse\\.c$")
add_library(llvm_ir STATIC ${llvm_mutator_sources} harness/targets/shim_parts/llvm_doubts.c)
target_link_libraries(llvm_ir PUBLIC ir_shared)

if(NOT llvm_headers STREQUAL ${IR_PREFIX}/include)
  message(STATUS "No llc or MLIR targets: ${ir_advice}")
  return()
endif()
set(HAS_LLVM_CXX TRUE)

if(NOT EXISTS ${IR_PREFIX}/lib/libMLIRCAPIIR.a)
  message(STATUS "No MLIR targets: ${ir_advice}")
  return()
endif()
# One shim serves both MLIR targets and their mutators, since each would hold MLIR's whole C API.
file(GLOB mlir_mutator_sources CONFIGURE_DEPENDS mutators/mlir/*.c mutators/mlir/*.cpp)
add_library(mlir_ir STATIC ${mlir_mutator_sources})
target_link_libraries(mlir_ir PUBLIC ir_shared)
foreach(part DLTI Func IR)
  target_link_libraries(mlir_ir PUBLIC ${IR_PREFIX}/lib/libMLIRCAPI${part}.a)
endforeach()
target_compile_definitions(mlir_ir PUBLIC $<$<COMPILE_LANGUAGE:CXX>:NDEBUG>)
target_compile_options(mlir_ir PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
add_ir_shim(mlir mlir_ir base/key_map.c harness/targets/shim_parts/mlir_tools.c
            harness/targets/shim_parts/mlir_session.c
            harness/targets/shim_parts/mlir_passes.cpp harness/targets/shim_parts/mutator_service.c)
target_link_libraries(shim-mlir PRIVATE ${IR_PREFIX}/lib/libMLIRCAPIConversion.a)
