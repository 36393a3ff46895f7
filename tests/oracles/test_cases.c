// The known faults in corpus/regression/cases, each with the tool that has it. Those in LLVM IR
// and MLIR are in tests/harness/targets/test_ir_cases.c.
#include "base/memory.h"
#include "tests/oracles/judge.h"

static Judged judge_case(const char *subject_name, const char *file_name) {
    return judge_input(subject_name, known_case(file_name), "");
}

static void expect_accepted(const char *subject_name, const char *file_name, const char *flags) {
    Judged judged = judge_input(subject_name, known_case(file_name), flags);
    cr_expect_eq(judged.verdict, VERDICT_ACCEPTED);
    cr_expect_eq(judged.stock, STOCK_CONFIRMED);
    expect_no_finding(judged);
}

static void expect_rejected(const char *subject_name, const char *file_name) {
    Judged judged = judge_case(subject_name, file_name);
    cr_expect_eq(judged.verdict, VERDICT_REJECTED);
    cr_expect_eq(judged.stock, STOCK_CONFIRMED);
    expect_no_finding(judged);
}

Test(cases, a_valid_raw_access_chain_is_no_finding) {
    expect_accepted("val@2026.4", "raw-chain-valid.spvasm", "");
}

Test(cases, a_typeless_index_crashes_the_validator) {
    Judged judged = judge_case("val@2026.4", "raw-chain-typeless-index.spvasm");
    expect_finding(judged, "signal");
    expect_contains(judged.fault.title, "SIGSEGV in ValidateRawAccessChain");
    cr_expect_eq(judged.fault.rank, 2);
}

// Set-up installs these two on request only.
Test(cases, the_typeless_index_is_a_regression) {
    Subject subject;
    Error error;
    if (!catalog_find("val@2024.3", &subject, &error) ||
        !catalog_find("val@2026.2", &subject, &error))
        cr_skip_test("%s", error.text);
    expect_rejected("val@2024.3", "raw-chain-typeless-index.spvasm");
    Judged judged = judge_case("val@2026.2", "raw-chain-typeless-index.spvasm");
    expect_finding(judged, "signal");
}

Test(cases, an_integer_base_is_wrongly_accepted) {
    Judged judged = judge_case("val@2026.4", "raw-chain-integer-base.spvasm");
    expect_finding(judged, "accepts-invalid");
    expect_contains(judged.fault.title, "OpRawAccessChainNV: Base must be a pointer");
    expect_contains(judged.fault.detail, "SPV_NV_raw_access_chains");
    cr_expect_eq(judged.fault.rank, 2);
}

Test(cases, a_float_element_is_wrongly_accepted) {
    Judged judged = judge_case("val@2023.1", "ptr-chain-float-element.spvasm");
    expect_finding(judged, "accepts-invalid");
    expect_contains(judged.fault.title, "OpPtrAccessChain: Element must be a scalar integer");
}

Test(cases, a_float_element_ranks_low_once_a_newer_validator_rejects_it) {
    expect_rejected("val@2026.4", "ptr-chain-float-element.spvasm");
    Judged judged = judge_case("val@2023.1", "ptr-chain-float-element.spvasm");
    expect_contains(judged.fault.detail, "rejects it");
    cr_expect_eq(judged.fault.rank, 4);
}

Test(cases, a_null_matrix_crashes_one_pass_and_survives_the_recipe) {
    Judged judged = judge_input("opt@2023.1", known_case("null-matrix.spvasm"), "--ccp");
    expect_finding(judged, "signal");
    expect_contains(judged.fault.title, "SIGSEGV in FoldVectorTimesMatrix");
    cr_expect_eq(judged.validity, VALIDITY_VALID);
    cr_expect_eq(judged.fault.rank, 1);
    expect_accepted("opt@2023.1", "null-matrix.spvasm", "-O");
}

Test(cases, the_null_matrix_is_fixed_in_the_newer_optimizer) {
    expect_accepted("opt@2026.4", "null-matrix.spvasm", "--ccp");
}

static void expect_translator_faults(const char *subject_name) {
    static const char *const assertions[][2] = {
        {"iadd-on-bool.spvasm", "Invalid type for Binary instruction"},
        {"iadd-mixed-types.spvasm", "getValueType(Op1) == getValueType(Op2)"},
        {"callee-is-constant.spvasm", "hasLinkageType()"},
    };
    TextList ids = {0};
    for (size_t index = 0; index < COUNT_OF(assertions); index++) {
        Judged judged = judge_case(subject_name, assertions[index][0]);
        expect_finding(judged, "assertion");
        expect_contains(judged.fault.detail, assertions[index][1]);
        cr_expect_not(text_list_contains(&ids, judged.fault.id), "two assertions share an id");
        text_list_add(&ids, judged.fault.id);
    }
    text_list_free(&ids);
    Judged judged = judge_case(subject_name, "short-word-count.spvasm");
    expect_finding(judged, "out-of-memory");
}

Test(cases, translator_14_has_three_assertions_and_a_huge_allocation) {
    expect_translator_faults("spirv-to-llvm@14");
}

Test(cases, translator_15_has_three_assertions_and_a_huge_allocation) {
    expect_translator_faults("spirv-to-llvm@15");
}

Test(cases, an_abort_after_a_failed_malloc_is_a_huge_allocation) {
    Buffer input =
        assemble("; Version: 1.0\nOpCapability Shader OpMemoryModel Logical GLSL450\n"
                 "OpEntryPoint GLCompute %main \"main\" OpExecutionMode %main LocalSize 1 1 1\n"
                 "%void = OpTypeVoid %type = OpTypeFunction %void %uint = OpTypeInt 32 0\n"
                 "%length = OpConstant %uint 2147483647 %array = OpTypeArray %uint %length\n"
                 "%null = OpConstantNull %array\n"
                 "%main = OpFunction %void None %type %entry = OpLabel OpReturn OpFunctionEnd");
    cr_expect_str_eq(judge_input("cross@1.3.239", input, "").fault.kind, "out-of-memory");
}
