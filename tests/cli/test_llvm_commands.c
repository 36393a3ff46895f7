// Bug reports' command lines for the translator and MLIR, in both forms that repro takes.
#include "tests/support/program.h"
#include "tests/support/tools.h"

#define INPUTS SOURCE_DIR "/tests/harness/llvm_options/inputs"

TestSuite(llvm_commands, .init = enter_scratch, .fini = leave_scratch);

Test(llvm_commands, a_version_limit_asserts_in_the_build_that_the_program_names) {
    require_subject("llvm-to-spirv@15");
    const char *flags = "--spirv-max-version=1.1 --spirv-ext=+all";
    const char *shown =
        run(1, "spvhound repro -- llvm-spirv-15 %s " INPUTS "/max-version.ll", flags);
    expect_text(shown, "on llvm-to-spirv@15: Assertion");
    expect_text(shown, "setSPIRVVersion");
    expect_text(
        run(1, "spvhound repro " INPUTS "/max-version.ll --target llvm-to-spirv@15 --passes '%s'",
            flags),
        "setSPIRVVersion");
}

Test(llvm_commands, reduction_keeps_only_the_flag_that_matters) {
    require_subject("llvm-to-spirv@15");
    run(0, "spvhound reduce -o small.ll -- llvm-spirv-15 --spirv-mem2reg "
           "--spirv-max-version=1.1 " INPUTS "/max-version.ll");
    expect_text(run(0, "cat small.ll"), "spvhound-settings: --spirv-max-version=1.1\n");
}

Test(llvm_commands, the_spirv_dialect_is_converted_with_and_without_the_flag) {
    static const char title[] = "Invalid IR after convert-spirv-to-llvm: branch has 1 operands";
    require_subject("mlir-to-llvm@22");
    expect_text(run(1, "spvhound repro -- mlir-opt-22 --convert-spirv-to-llvm " INPUTS
                       "/selection-result.mlir"),
                title);
    expect_text(
        run(1, "spvhound repro " INPUTS "/selection-result.mlir --passes convert-spirv-to-llvm"),
        title);
    const char *bare = run(1, "spvhound repro " INPUTS "/selection-result.mlir");
    expect_text(bare, title);
    expect_text(bare, "mlir-opt --convert-spirv-to-llvm");
}
