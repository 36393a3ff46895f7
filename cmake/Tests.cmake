# A Criterion program for each folder of tests/ that has test_*.c, under ASan and UBSan. That of
# tests/mutators/ir is `test_mutators_ir`, and the target `tests` builds them all.
pkg_check_modules(criterion IMPORTED_TARGET criterion)
if(NOT criterion_FOUND)
  message(STATUS "No tests: install libcriterion-dev")
  return()
endif()
enable_testing()

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test_support PUBLIC campaign_sanitized test_headers PkgConfig::criterion)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           BINARY_DIR="${PROJECT_BINARY_DIR}")

# What tests/support/program.h runs.
add_executable(spvhound-sanitized EXCLUDE_FROM_ALL cli/main.c)
target_link_libraries(spvhound-sanitized PRIVATE cli_sanitized)
add_library(unruly MODULE EXCLUDE_FROM_ALL tests/support/unruly/unruly.c)
add_library(planted_faults MODULE EXCLUDE_FROM_ALL tests/support/planted_faults/planted_faults.c)
# It is instrumented as scripts/build-sanitized would do it, and gets its runtime from the worker.
add_library(guarded MODULE EXCLUDE_FROM_ALL tests/support/guarded/guarded.c)
target_compile_options(guarded PRIVATE -O1 -fsanitize=address,fuzzer-no-link)

add_custom_target(tests)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests
     tests/test_*.c)
list(TRANSFORM test_sources REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
if(NOT TARGET mlir_ir)
  list(REMOVE_ITEM folders mutators/mlir)
endif()
foreach(folder IN LISTS folders)
  string(REPLACE / _ suite ${folder})
  file(GLOB sources CONFIGURE_DEPENDS tests/${folder}/*.c)
  # Only the tests of the command line need the program itself.
  set(needs resources)
  if(suite MATCHES "^(cli|campaign_)")
    set(needs spvhound spvhound-sanitized unruly)
  endif()
  add_executable(test_${suite} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(test_${suite} PRIVATE test_support)
  add_dependencies(test_${suite} ${needs})
  add_dependencies(tests test_${suite})
  add_test(NAME ${suite} COMMAND test_${suite})
  # scripts/test runs the label "core", which needs no package beyond the usual set-up.
  if(NOT suite STREQUAL "campaign_browser")
    set_tests_properties(${suite} PROPERTIES LABELS core)
  endif()
endforeach()

add_dependencies(test_engine guarded)
add_dependencies(test_campaign_groups planted_faults)

# These call the mutators directly, which the program does only through a shim.
if(TARGET mlir_ir)
  target_link_libraries(test_mutators_mlir PRIVATE mlir_ir ${IR_PREFIX}/lib/libMLIR.so
                        ${IR_PREFIX}/lib/libLLVM.so)
endif()

add_test(NAME regression COMMAND spvhound regress ${PROJECT_SOURCE_DIR}/corpus/regression
         --junit ${PROJECT_BINARY_DIR}/regression.xml)
# A change in the oracles passes with a user's corpus, but must be reviewed for our own.
set_tests_properties(regression PROPERTIES LABELS core FAIL_REGULAR_EXPRESSION "[0-9] reassessed")
