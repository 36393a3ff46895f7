// LLVM's two kinds of fatal error, and the stock commands of the translator's releases.
#include "base/memory.h"
#include "harness/exec/ending.h"
#include "tests/support/ir_fixture.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>

#define KERNEL_TRIPLE "target triple = \"spir64-unknown-unknown\"\n"

static bool has_frame_in(const Outcome *outcome, const char *function) {
    for (size_t i = 0; i < outcome->frame_count; i++)
        if (text_equal(outcome->frames[i].function ? outcome->frames[i].function : "", function))
            return true;
    return false;
}

// Twice, since the worker goes on after the first.
static void expect_ending(const char *subject, Bytes input, Verdict verdict, const char *text) {
    IrFixture fixture = ir_fixture_open(subject);
    for (RunMode mode = RUN_QUICK; mode <= RUN_FULL; mode++) {
        const RunResult *result = observer_run(fixture.observer, input, mode);
        const Outcome *tool = result->observation.tool;
        cr_expect_str_eq(verdict_name(tool->verdict), verdict_name(verdict), "%s: %s: %s", subject,
                         verdict_name(tool->verdict), tool->message);
        cr_expect(text_starts_with(tool->message, text), "%s: %s", subject, tool->message);
        cr_expect_eq(has_frame_in(tool, "llvm::report_fatal_error"), verdict_is_crash(verdict));
        if (mode == RUN_FULL && !text_ends_with(subject, "@23")) // which has no stock tool
            expect_stock_agrees(&fixture, result, input);
    }
    ir_fixture_close(&fixture);
}

Test(fatal_errors, a_backend_that_breaks_valid_ir_has_an_internal_error) {
    Buffer input = load_input("tests/harness/targets/inputs/broken-function.ll");
    expect_ending("llc@22", buffer_bytes(&input), VERDICT_INTERNAL_ERROR, "Broken function found");
    buffer_free(&input);
}

static const char *const TRANSLATORS[] = {"llvm-to-spirv@14", "llvm-to-spirv@15",
                                          "llvm-to-spirv@23"};

Test(fatal_errors, every_translator_reports_the_internal_kind) {
    Bytes two_versions = bytes_of_text(KERNEL_TRIPLE "!opencl.ocl.version = !{!0, !1}\n"
                                                     "!0 = !{i32 1, i32 2}\n"
                                                     "!1 = !{i32 2, i32 0}\n");
    for (size_t i = 0; i < COUNT_OF(TRANSLATORS); i++)
        expect_ending(TRANSLATORS[i], two_versions, VERDICT_INTERNAL_ERROR, "OCL version mismatch");
}

Test(fatal_errors, a_usage_error_is_unsupported) {
    Bytes input = bytes_of_text("define spir_func void @f(i32 %n) {\n"
                                "  %array = alloca i32, i32 %n\n"
                                "  store volatile i32 0, ptr %array\n"
                                "  ret void\n"
                                "}\n");
    expect_ending("llc@22", input, VERDICT_UNSUPPORTED, "array allocation");
}

Test(fatal_errors, one_in_the_parser_refuses_the_input) {
    Bytes input = bytes_of_text("define i1 @f() {\n%x = add i1 %x, true\nret i1 %x\n}\n"
                                "!llvm.module.flags = !{!0}\n"
                                "!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n");
    IrFixture fixture = ir_fixture_open("llc@22");
    const Outcome *tool = observer_run(fixture.observer, input, RUN_FULL)->observation.tool;
    cr_expect_eq(tool->verdict, VERDICT_GATED);
    cr_expect(text_starts_with(tool->message, "Broken module found"), "%s", tool->message);
    ir_fixture_close(&fixture);
}

// As with a user's own adapter.
Test(fatal_errors, without_a_handler_an_abort_is_the_internal_kind) {
    Outcome outcome = {.log = "LLVM ERROR: no such block\n"};
    char message[TOOL_MESSAGE_MAX];
    ending_interpret(&(RunEnd){.ending = ENDING_SIGNAL, .code = SIGABRT}, &outcome, message);
    cr_expect_str_eq(verdict_name(outcome.verdict), "internal-error");
    cr_expect_str_eq(message, "no such block");
}

static Path first_program(const char *subject_name) {
    IrFixture fixture = ir_fixture_open(subject_name);
    const RunResult *result =
        observer_run(fixture.observer, bytes_of_text(KERNEL_TRIPLE), RUN_FULL);
    StockScript script = stock_script(&fixture.subject, result, NULL, "input.ll");
    Path program = path_format("%s", path_name(script.steps[0].command.items[0]));
    stock_script_free(&script);
    ir_fixture_close(&fixture);
    return program;
}

Test(translator_commands, only_releases_before_22_need_llvm_as) {
    cr_expect_str_eq(first_program("llvm-to-spirv@15").text, "llvm-as-15");
    cr_expect_str_eq(first_program("llvm-to-spirv@23").text, "llvm-spirv");
}
