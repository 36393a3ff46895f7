# The tests that are scripts (label `ecosystem`), and the fuzzers of spvhound's own code.
enable_testing()

# Tests may include any folder.
add_library(test_headers INTERFACE)
target_include_directories(test_headers INTERFACE ${PROJECT_SOURCE_DIR})

file(GLOB test_scripts CONFIGURE_DEPENDS tests/ecosystem/test_*.sh)
foreach(script IN LISTS test_scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.sh$" "ecosystem_\\1" name ${script})
  add_test(NAME ${name} COMMAND ${script} ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS ecosystem)
endforeach()

# A test compiles this against the installed header. The target tells clang-tidy where that is.
add_library(api_user OBJECT EXCLUDE_FROM_ALL tests/ecosystem/api_user.c)
target_include_directories(api_user PRIVATE api)

# Counters alone cost the other tests little, and spare a third build of everything.
foreach(layer base spirv mutators oracles harness)
  target_compile_options(${layer}_sanitized PRIVATE
                         -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()
add_custom_target(self_fuzzers)
file(GLOB fuzzer_sources CONFIGURE_DEPENDS tests/fuzz/fuzz_*.c)
foreach(source IN LISTS fuzzer_sources)
  cmake_path(GET source STEM fuzzer)
  add_executable(${fuzzer} EXCLUDE_FROM_ALL ${source} tests/fuzz/exercise.c)
  target_link_libraries(${fuzzer} PRIVATE harness_sanitized test_headers)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  add_dependencies(self_fuzzers ${fuzzer})
  string(REPLACE fuzz_ "" part ${fuzzer})
  add_test(NAME ${fuzzer} COMMAND ${PROJECT_SOURCE_DIR}/tests/fuzz/run ${PROJECT_BINARY_DIR} ${part}
                                  -seed=1 -runs=2000)
  set_tests_properties(${fuzzer} PROPERTIES LABELS ecosystem)
endforeach()
add_dependencies(self_fuzzers seeds)

# The target `tests` comes later, and only with Criterion.
function(add_to_tests)
  if(TARGET tests)
    add_dependencies(tests ${ARGN})
  endif()
endfunction()
cmake_language(DEFER CALL add_to_tests self_fuzzers spvhound api manual)
