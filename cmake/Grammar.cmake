# The grammar tables, generated from the JSON files of SPIRV-Headers.
file(GLOB extended_grammars CONFIGURE_DEPENDS ${SPIRV_GRAMMAR_DIR}/extinst.*.grammar.json)
set(core_grammar ${SPIRV_GRAMMAR_DIR}/spirv.core.grammar.json)

# Packaged headers lag behind the packaged tools, so spirv/additions has what they still lack.
set(core_additions ${PROJECT_SOURCE_DIR}/spirv/additions/core.json)
file(GLOB added_grammars CONFIGURE_DEPENDS spirv/additions/extinst.*.grammar.json)
foreach(added IN LISTS added_grammars)
  cmake_path(GET added FILENAME name)
  if(NOT EXISTS ${SPIRV_GRAMMAR_DIR}/${name})
    list(APPEND extended_grammars ${added})
  endif()
endforeach()

set(grammar_tables ${PROJECT_BINARY_DIR}/generated/grammar_tables.c)

add_executable(generate_grammar spirv/tools/generate_grammar.c)
target_link_libraries(generate_grammar PRIVATE spirv_headers PkgConfig::jansson)
add_custom_command(OUTPUT ${grammar_tables}
  COMMAND generate_grammar ${grammar_tables} ${core_grammar} ${core_additions} ${extended_grammars}
  DEPENDS generate_grammar ${core_grammar} ${core_additions} ${extended_grammars}
  COMMENT "Generating the SPIR-V grammar tables")

# The tables hold no code, so sanitized and plain libraries share one object.
add_library(grammar_tables OBJECT ${grammar_tables})
target_link_libraries(grammar_tables PRIVATE spirv_headers)
