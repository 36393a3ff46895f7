# A library for each folder, the program and its worker.

# Makes the libraries NAME and NAME_sanitized from the folder NAME, and NAME_headers for code that
# links neither. Each sees the headers of its own folder and of the layers under it, through a
# folder of links, so an include that points up does not compile.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "ON" "SOURCES;LINKS")
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  add_library(${name}_headers INTERFACE)
  target_include_directories(${name}_headers INTERFACE $<BUILD_INTERFACE:${view}>)

  add_library(${name} STATIC ${layer_SOURCES})
  add_library(${name}_sanitized STATIC EXCLUDE_FROM_ALL ${layer_SOURCES})
  target_compile_options(${name}_sanitized PUBLIC ${SANITIZE} -O1 -g)
  target_link_options(${name}_sanitized PUBLIC ${SANITIZE})
  foreach(variant "" _sanitized)
    target_link_libraries(${name}${variant} PUBLIC ${name}_headers ${layer_LINKS})
  endforeach()
  if(layer_ON)
    foreach(variant "" _sanitized _headers)
      target_link_libraries(${name}${variant} INTERFACE ${layer_ON}${variant})
    endforeach()
    target_link_libraries(${name} PRIVATE ${layer_ON})
    target_link_libraries(${name}_sanitized PRIVATE ${layer_ON}_sanitized)
  endif()
endfunction()

foreach(folder base spirv oracles harness engine campaign cli)
  file(GLOB_RECURSE ${folder}_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.c)
endforeach()
list(FILTER spirv_sources EXCLUDE REGEX "^spirv/tools/")
list(REMOVE_ITEM cli_sources cli/main.c)

# The mutators of LLVM IR and MLIR are part of the shims.
file(GLOB_RECURSE mutators_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} mutators/*.c)
list(FILTER mutators_sources EXCLUDE REGEX "^mutators/(ir|llvm|mlir)/")

file(GLOB harness_worker_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     harness/exec/worker/*.c)
list(REMOVE_ITEM harness_sources ${harness_worker_sources})
list(FILTER harness_sources EXCLUDE REGEX "^harness/targets/shim_parts/")

# The target table has a row for each folder with a target.c, and a shim.cmake there adds its shim.
# That file names in `lacking_headers` what the folder would need to be compiled here.
set(declarations "")
set(not_built "")
set(rows "")
set(styles "")
file(GLOB target_files CONFIGURE_DEPENDS harness/targets/*/target.c)
foreach(target_file IN LISTS target_files)
  cmake_path(GET target_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  unset(lacking_headers)
  include(${folder}/shim.cmake OPTIONAL)
  if(lacking_headers)
    message(STATUS "No ${name} target: install ${lacking_headers}")
    list(FILTER harness_sources EXCLUDE REGEX "^harness/targets/${name}/")
    string(APPEND not_built "const Target target_${name} = "
           "TARGET_NOT_BUILT(\"${name}\", \"${lacking_headers}\");\n")
  endif()
  string(APPEND declarations "extern const Target target_${name};\n")
  string(APPEND rows "&target_${name}, ")
  if(harness/targets/${name}/export.c IN_LIST harness_sources)
    string(APPEND styles "extern const TestStyle test_style_${name};\n"
                         "if (target == &target_${name}) return &test_style_${name};\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT generated/target_table.c CONTENT [[
#include "harness/targets/shared/not_built.h"
${declarations}${not_built}
const Target *const target_table[] = {${rows}};
const size_t target_count = sizeof target_table / sizeof *target_table;
]])
file(CONFIGURE OUTPUT generated/test_styles.c CONTENT [[
#include "harness/export/test_style.h"
${declarations}
const TestStyle *test_style_of(const Target *target) {
${styles}return NULL;
}
]])
list(APPEND harness_sources ${PROJECT_BINARY_DIR}/generated/target_table.c
     ${PROJECT_BINARY_DIR}/generated/test_styles.c)

add_layer(base SOURCES ${base_sources} LINKS m)
add_layer(spirv ON base SOURCES ${spirv_sources} $<TARGET_OBJECTS:grammar_tables>)
add_layer(mutators ON spirv SOURCES ${mutators_sources})
add_layer(oracles ON mutators SOURCES ${oracles_sources} LINKS ${IBERTY_LIBRARY})
add_layer(harness ON oracles SOURCES ${harness_sources}
          LINKS PkgConfig::libdw ${ZYDIS_LIBRARY} $<$<BOOL:${ICONV_LIBRARY}>:${ICONV_LIBRARY}>)
add_layer(engine ON harness SOURCES ${engine_sources} LINKS ${LIBFUZZER_LIBRARY} stdc++)
add_layer(campaign ON engine SOURCES ${campaign_sources} LINKS PkgConfig::jansson)
add_layer(cli ON campaign SOURCES ${cli_sources})

# The worker exports its symbols: shims call tool_*(), and tools call its exit() and assert().
add_executable(spvhound-worker ${harness_worker_sources})
target_link_libraries(spvhound-worker PRIVATE harness)
# The targets' profiles bring in more, whose names must not displace those of a tested library.
target_link_options(spvhound-worker PRIVATE LINKER:--as-needed
                    LINKER:--exclude-libs,liboracles.a:libmutators.a:libspirv.a)
# An old-style run path would go before the tested build's own folders, for its libraries too.
target_link_options(spvhound-worker PRIVATE LINKER:--enable-new-dtags)
set_target_properties(spvhound-worker PROPERTIES ENABLE_EXPORTS ON LINKER_LANGUAGE C
                      RUNTIME_OUTPUT_DIRECTORY ${RESOURCE_DIR})
add_dependencies(resources spvhound-worker)

add_executable(spvhound cli/main.c)
target_link_libraries(spvhound PRIVATE cli)
add_dependencies(spvhound resources)
# Installed or not, it finds libraries that are not the system's where it was linked with them.
set_target_properties(spvhound PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus/regression ${RESOURCE_DIR}/regression SYMBOLIC)

file(MAKE_DIRECTORY ${RESOURCE_DIR}/report)
file(GLOB page_parts CONFIGURE_DEPENDS campaign/report/page/*)
foreach(part IN LISTS page_parts)
  configure_file(${part} ${RESOURCE_DIR}/report/ COPYONLY)
endforeach()
