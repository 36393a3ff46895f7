#include "tests/support/program.h"
#include "tests/support/tools.h"

#include <string.h>

TestSuite(repro, .init = enter_scratch, .fini = leave_scratch);

static json_t *result_of(int status, const char *arguments) {
    run(status, "spvhound repro %s --json >result.json", arguments);
    return first_of(read_json("result.json"), "results");
}

Test(repro, prints_the_verdict_the_stack_and_commands_that_crash_the_stock_tool) {
    run(0, "cp \"$CASES/iadd-on-bool.spvasm\" '$(touch owned) it'\\''s.spvasm'");
    const char *text = run(1, "spvhound repro *.spvasm --target spirv-to-llvm@15");
    expect_text(text, "Invalid type for Binary instruction");
    expect_text(text, "#0 ");
    json_t *result = result_of(1, "*.spvasm --target spirv-to-llvm@15");
    expect_text(run(128 + 6, "%s; %s exit $?", field_text(result, "prepare"),
                    field_text(json_object_get(result, "stock"), "command")),
                "Invalid type for Binary instruction");
    cr_assert_not(path_exists("owned"));
}

Test(repro, a_clean_input_exits_with_0_and_an_unreadable_one_does_not_stop_the_rest) {
    expect_text(run(0, "spvhound repro \"$CASES/null-matrix.spvasm\" --target val"), "accepted");
    expect_text(run(2, "spvhound repro absent \"$CASES/null-matrix.spvasm\" --target val"),
                "accepted");
}

Test(repro, the_environment_and_the_passes_reach_the_tool) {
    const char *matrix = "\"$CASES/null-matrix.spvasm\"";
    json_t *result = result_of(0, path_format("%s --target val --env opencl1.2", matrix).text);
    cr_expect(field_is(result, "verdict", "rejected"));
    result_of(0, path_format("%s --target opt@2023.1 --passes -O", matrix).text);
    result = result_of(
        1, path_format("%s --target opt@2023.1 --passes 'strip-debug, ccp'", matrix).text);
    cr_expect_str_eq(field_text(result, "flags"), "--strip-debug --ccp");
    cr_expect(field_flag(result, "input_valid"));
}

Test(repro, the_kind_of_input_selects_the_targets) {
    require_subject("llc");
    const char *text = run(1, "spvhound repro \"$CASES/mul-i1.ll\"");
    expect_text(text, " on llc@");
    expect_text(text, " on llvm-to-spirv@");
    cr_expect_null(strstr(text, " on val@"));
}

Test(repro, all_builds_tells_a_fix_from_a_regression) {
    require_subject("val@2024.3");
    require_subject("val@2026.2");
    expect_text(
        run(1,
            "spvhound repro \"$CASES/raw-chain-typeless-index.spvasm\" --target val --all-builds"),
        "regression since 2026.2. The change lies between 2024.3 and 2026.2.");
    expect_text(run(1, "spvhound repro \"$CASES/null-matrix.spvasm\" --target opt --passes=--ccp "
                       "--all-builds"),
                "fixed since 2024.3. The change lies between 2023.1 and 2024.3.");
}

Test(repro, a_disagreement_is_placed_where_the_verdict_changes_and_is_no_regression) {
    require_subject("val@2024.3");
    require_subject("val@2026.2");
    require_subject("val@2026.4");
    const char *text = run(1, "spvhound repro \"$CASES\"/../val/*-c247c0a8bb98.spvasm --target val "
                              "--all-builds --no-suppress all");
    expect_text(text, "the change lies between 2024.3 and 2026.2, from rejected to accepted");
    cr_expect_null(strstr(text, "regression since"));
}

Test(repro, a_build_without_assertions_is_not_called_a_fix) {
    require_subject("spirv-to-llvm@23");
    const char *text =
        run(1, "spvhound repro \"$CASES/iadd-on-bool.spvasm\" --target spirv-to-llvm --all-builds");
    expect_text(text, "no assertions in this build");
    cr_expect_null(strstr(text, "fixed since"));
}

Test(repro, an_id_does_not_depend_on_where_the_library_is) {
    json_t *installed =
        result_of(1, "\"$CASES/callee-is-constant.spvasm\" --target spirv-to-llvm@15");
    run(0, "mkdir elsewhere; cp -L %s elsewhere/",
        require_subject("spirv-to-llvm@15").build.library);
    json_t *copy = result_of(1, "\"$CASES/callee-is-constant.spvasm\" --lib elsewhere/*");
    cr_expect(field_is(copy, "target", "spirv-to-llvm"));
    cr_expect_str_eq(field_text(copy, "id"), field_text(installed, "id"));
}

Test(repro, reduce_shrinks_the_module_and_the_passes_and_keeps_the_fault) {
    const char *target = "--target opt@2023.1";
    run(0, "sed '/OpMemoryModel/i OpCapability Int64' \"$CASES/null-matrix.spvasm\" >big.spvasm");
    run(0,
        "spvhound reduce big.spvasm %s --passes '--strip-debug --ccp --merge-blocks' -o "
        "small.spvasm",
        target);
    run(1, "grep Int64 small.spvasm");
    json_t *small = result_of(1, path_format("small.spvasm %s", target).text);
    json_t *big = result_of(1, path_format("big.spvasm %s --passes=--ccp", target).text);
    cr_expect_str_eq(field_text(small, "id"), field_text(big, "id"));
    cr_expect_str_eq(field_text(small, "flags"), "--ccp");
    cr_expect(field_flag(small, "input_valid"));
}

Test(repro, the_kind_of_input_selects_among_a_librarys_targets) {
    Subject translator = require_subject("llvm-to-spirv@15");
    json_t *result =
        result_of(1, path_format("\"$CASES/add-i1.ll\" --lib %s", translator.build.library).text);
    cr_expect(field_is(result, "target", "llvm-to-spirv"));
}

Test(repro, reduce_leaves_short_names_whole) {
    run(0, "spvhound reduce \"$CASES/null-matrix.spvasm\" --target opt@2023.1 --passes=--ccp -o "
           "small.spvasm; grep '\"main\"' small.spvasm");
}
