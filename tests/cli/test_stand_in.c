#include "harness/builds/resources.h"
#include "tests/support/program.h"
#include "tests/support/tools.h"

#include <signal.h>

TestSuite(stand_in, .init = enter_scratch, .fini = leave_scratch);

#define INVALID_OUTPUT "\"$CASES\"/../spirv-to-llvm/*-7b9dde158002.spvasm"

static json_t *stock_of(const char *seed) {
    run(0,
        "rm -rf out; spvhound fuzz spirv-to-llvm@23 --seeds %s --no-default-seeds --runs 0 -j1 "
        "--reduce-time 0 --out out",
        seed);
    json_t *stock = json_object_get(only_finding("out"), "stock");
    cr_expect(field_is(stock, "result", "unavailable"));
    return stock;
}

Test(stand_in, release_19_shows_a_crash_of_23_by_a_command_that_works_as_pasted) {
    require_subject("spirv-to-llvm@23");
    json_t *stock = stock_of("\"$CASES/callee-is-constant.spvasm\"");
    cr_assert_str_eq(field_text(stock, "stand_in"), "19", "run scripts/setup");
    run(128 + SIGSEGV, "cd out/findings/*; %sexit", field_text(stock, "stand_in_command"));
    expect_text(run(0, "cat out/findings/*/report.md"), "the stock tool of release 19 shows it");
}

Test(stand_in, a_failure_counts_only_in_the_same_words) {
    require_subject("spirv-to-llvm@23");
    const char *tools = "tools/llvm-spirv-20";
    run(0, "mkdir -p %s/{bin,lib}; touch %s/lib/libLLVMSPIRVLib.so; ln -s '%s'/* tools", tools,
        tools, resource_tools_folder().text);
    setenv("SPVHOUND_TOOLS", "tools", 1);
    static const char *const cases[][2] = {
        {"Unknown command line argument", ""},
        {"Fails to verify module: Attribute 'optnone' requires 'noinline'!", "20"}};
    for (size_t i = 0; i < 2; i++) {
        run(0,
            "cd %s/bin; cat >llvm-spirv <<'END'\n#!/bin/sh\necho \"%s\"; exit 1\nEND\nchmod +x *",
            tools, cases[i][0]);
        cr_expect_str_eq(field_text(stock_of(INVALID_OUTPUT), "stand_in"), cases[i][1]);
    }
}
