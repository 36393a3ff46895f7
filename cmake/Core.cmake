# The libraries, the program and its worker.
include(cmake/Grammar.cmake OPTIONAL)

file(GLOB base_sources CONFIGURE_DEPENDS base/*.c)
file(GLOB model_sources CONFIGURE_DEPENDS spirv/*.c mutators/*.c)
file(GLOB_RECURSE spirv_mutator_sources CONFIGURE_DEPENDS mutators/spirv/*.c mutators/assembly/*.c)
file(GLOB_RECURSE oracle_sources CONFIGURE_DEPENDS oracles/*.c)
file(GLOB host_sources CONFIGURE_DEPENDS harness/*.c campaign/*.c)
file(GLOB_RECURSE adapter_sources CONFIGURE_DEPENDS harness/targets/*.c)

# The target table has one row for each adapter file.
set(declarations "")
set(rows "")
file(GLOB adapters CONFIGURE_DEPENDS harness/targets/*.c)
foreach(adapter IN LISTS adapters)
  get_filename_component(name ${adapter} NAME_WE)
  string(APPEND declarations "extern const Target target_${name};\n")
  string(APPEND rows "&target_${name}, ")
endforeach()
file(CONFIGURE OUTPUT generated/target_table.c CONTENT [[
#include "harness/target.h"
${declarations}
const Target *const target_table[] = {${rows}};
const size_t target_count = sizeof target_table / sizeof *target_table;
]])
list(APPEND adapter_sources ${PROJECT_BINARY_DIR}/generated/target_table.c)

set(MUTATOR_SOURCES ${base_sources} ${model_sources} ${spirv_mutator_sources} ${GRAMMAR_SOURCES})
set(core_sources ${MUTATOR_SOURCES} ${oracle_sources} ${host_sources} ${adapter_sources})

add_library(core STATIC ${core_sources})
add_library(core_sanitized STATIC EXCLUDE_FROM_ALL ${core_sources})
target_compile_options(core_sanitized PUBLIC ${SANITIZE} -O1 -g)
target_link_options(core_sanitized PUBLIC ${SANITIZE})
foreach(library core core_sanitized)
  target_link_libraries(${library} PUBLIC PkgConfig::jansson PkgConfig::libdw ${ZYDIS_LIBRARY}
                        ${IBERTY_LIBRARY} m)
endforeach()

# The worker exports its symbols: shims call tool_*(), and tools call its exit() and assert().
file(GLOB worker_sources CONFIGURE_DEPENDS harness/worker/*.c)
add_executable(spvhound-worker ${worker_sources})
target_link_libraries(spvhound-worker PRIVATE core)
target_link_options(spvhound-worker PRIVATE -Wl,--as-needed)
set_target_properties(spvhound-worker PROPERTIES ENABLE_EXPORTS ON LINKER_LANGUAGE C
                      RUNTIME_OUTPUT_DIRECTORY ${RESOURCE_DIR})
add_dependencies(resources spvhound-worker)

# libFuzzer without its main(): the program starts it in each job.
execute_process(COMMAND ${CMAKE_C_COMPILER} --print-runtime-dir OUTPUT_VARIABLE runtime_dir
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(GLOB runtime_dirs /usr/lib/llvm-*/lib/clang/*/lib/linux)
find_library(LIBFUZZER_LIBRARY NAMES clang_rt.fuzzer_no_main-x86_64 clang_rt.fuzzer_no_main
             HINTS ${runtime_dir} ${runtime_dirs} REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(spvhound ${cli_sources})
target_link_libraries(spvhound PRIVATE core ${LIBFUZZER_LIBRARY} stdc++)
add_dependencies(spvhound resources)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus/regression ${RESOURCE_DIR}/regression SYMBOLIC)

foreach(part page.html page.css page.js)
  configure_file(campaign/report/${part} ${RESOURCE_DIR}/report/${part} COPYONLY)
endforeach()

add_shim(read-spirv harness/shims/read_spirv.cpp)
