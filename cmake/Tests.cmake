# One Criterion program per folder of tests/, under ASan and UBSan: `test_FOLDER`, or `tests`.
pkg_check_modules(criterion IMPORTED_TARGET criterion)
if(NOT criterion_FOUND)
  message(STATUS "No tests: install libcriterion-dev")
  return()
endif()
enable_testing()

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test_support PUBLIC core_sanitized PkgConfig::criterion)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           BINARY_DIR="${PROJECT_BINARY_DIR}")

# What tests/support/program.h runs.
add_executable(spvhound-sanitized EXCLUDE_FROM_ALL ${cli_sources})
target_link_libraries(spvhound-sanitized PRIVATE core_sanitized ${LIBFUZZER_LIBRARY} stdc++)
add_library(unruly MODULE EXCLUDE_FROM_ALL tests/support/unruly/unruly.c)

add_custom_target(tests)
file(GLOB test_sources CONFIGURE_DEPENDS tests/*/test_*.c)
list(TRANSFORM test_sources REPLACE ".*/tests/([^/]+)/[^/]+$" "\\1" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  file(GLOB sources CONFIGURE_DEPENDS tests/${suite}/*.c)
  # Only the tests of the command line need the program itself.
  set(needs resources)
  if(suite MATCHES "^(cli|browser|resilience)$")
    set(needs spvhound spvhound-sanitized unruly)
  endif()
  add_executable(test_${suite} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(test_${suite} PRIVATE test_support)
  add_dependencies(test_${suite} ${needs})
  add_dependencies(tests test_${suite})
  add_test(NAME ${suite} COMMAND test_${suite})
  # scripts/test runs the label "core", which needs no package beyond the usual set-up.
  if(NOT suite STREQUAL "browser")
    set_tests_properties(${suite} PROPERTIES LABELS core)
  endif()
endforeach()

add_test(NAME regression COMMAND spvhound regress ${PROJECT_SOURCE_DIR}/corpus/regression
         --junit ${PROJECT_BINARY_DIR}/regression.xml)
set_tests_properties(regression PROPERTIES LABELS core)
