#include "base/memory.h"
#include "tests/harness/llvm_options/comparison.h"

#include <criterion/criterion.h>
#include <string.h>

Test(mlir, ends_as_the_stock_tools_do_under_drawn_passes) {
    cr_expect_gt(expect_stock_equals_on_seeds("mlir-to-llvm@22", "mlir/spirv", 1, 4), 4);
    cr_expect_gt(expect_stock_equals_on_seeds("mlir-to-llvm@22", "mlir/to-spirv", 1, 4), 4);
}

Test(mlir, the_spirv_dialect_is_converted_unless_a_flag_says_otherwise) {
    static const char *const flags[] = {"", "--convert-spirv-to-llvm",
                                        "--cse --convert-spirv-to-llvm",
                                        "--convert-spirv-to-llvm=client-api=OpenCL",
                                        "'--pass-pipeline=builtin.module(convert-spirv-to-llvm)'"};
    Tool tool = tool_open("mlir-to-llvm@22");
    Buffer file = load_input("tests/harness/llvm_options/inputs/selection-result.mlir");
    Bytes input = buffer_bytes(&file);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Settings settings = settings_of(&tool, flags[i]);
        Fault fault = first_fault(expect_stock_equals(&tool, input, &settings));
        cr_expect_str_eq(fault.kind, "invalid-output", "%s", flags[i]);
        cr_expect(strstr(fault.detail, "branch has 1 operands"), "%s", fault.detail);
    }
    Settings translate = settings_of_command("mlir-translate -mlir-to-llvmir a", "mlir-to-llvm");
    Settings verify = settings_of_command("mlir-opt a", "mlir-to-llvm");
    cr_expect_eq(expect_stock_equals(&tool, input, &translate)->observation.tool->verdict,
                 VERDICT_UNSUPPORTED);
    cr_expect_eq(expect_stock_equals(&tool, input, &verify)->observation.tool->verdict,
                 VERDICT_ACCEPTED);
    buffer_free(&file);
    tool_close(&tool);
}

Test(mlir, flags_that_no_stock_command_takes_are_unsupported) {
    static const char *const flags[] = {"--cse --mlir-to-llvmir", "--canonicalize=absent=1"};
    Tool tool = tool_open("mlir-to-llvm@22");
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        cr_expect_eq(
            run_with(&tool, bytes_of_text("module {}"), flags[i])->observation.tool->verdict,
            VERDICT_UNSUPPORTED, "%s", flags[i]);
    tool_close(&tool);
}

Test(mlir, the_deserializer_ends_as_the_stock_tools_do_with_and_without_structurizing) {
    cr_expect_gt(expect_stock_equals_on_seeds("spirv-to-mlir@22", "spirv/shader", 8, 2), 0);
}
