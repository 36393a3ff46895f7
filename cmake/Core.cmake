# The libraries, the program and its worker.
include(cmake/Grammar.cmake OPTIONAL)

file(GLOB base_sources CONFIGURE_DEPENDS base/*.c)
file(GLOB model_sources CONFIGURE_DEPENDS spirv/*.c mutators/*.c)
file(GLOB_RECURSE spirv_mutator_sources CONFIGURE_DEPENDS mutators/spirv/*.c mutators/assembly/*.c)
file(GLOB_RECURSE oracle_sources CONFIGURE_DEPENDS oracles/*.c)
file(GLOB host_sources CONFIGURE_DEPENDS harness/*.c campaign/*.c)
file(GLOB_RECURSE adapter_sources CONFIGURE_DEPENDS harness/targets/*.c)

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
