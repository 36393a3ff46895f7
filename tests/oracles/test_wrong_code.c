#include "base/memory.h"
#include "spirv/bundle.h"
#include "tests/oracles/judge.h"

// A shader that Vulkan allows. `body` computes %result, which is stored, from the first input %x.
static Buffer computation(const char *decorations, const char *declarations, const char *body) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.3\nOpCapability Shader %%glsl = OpExtInstImport \"GLSL.std.450\"\n"
                  "OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %%main \"main\"\n"
                  "OpExecutionMode %%main LocalSize 1 1 1\n"
                  "OpDecorate %%Block Block OpMemberDecorate %%Block 0 Offset 0\n"
                  "OpDecorate %%input DescriptorSet 0 OpDecorate %%input Binding 0\n"
                  "OpDecorate %%output DescriptorSet 0 OpDecorate %%output Binding 1\n%s\n"
                  "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
                  "%%uint = OpTypeInt 32 0 %%float = OpTypeFloat 32 %%Block = OpTypeStruct %%uint\n"
                  "%%to_block = OpTypePointer StorageBuffer %%Block\n"
                  "%%to_uint = OpTypePointer StorageBuffer %%uint\n"
                  "%%input = OpVariable %%to_block StorageBuffer\n"
                  "%%output = OpVariable %%to_block StorageBuffer\n"
                  "%%zero = OpConstant %%uint 0 %%four = OpConstant %%uint 4\n"
                  "%%top = OpConstant %%uint 0x80000000\n%s\n"
                  "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
                  "%%from = OpAccessChain %%to_uint %%input %%zero %%x = OpLoad %%uint %%from\n%s\n"
                  "%%to = OpAccessChain %%to_uint %%output %%zero OpStore %%to %%result\n"
                  "OpReturn OpFunctionEnd\n",
                  decorations, declarations, body);
    Buffer module = assemble(buffer_text(&text));
    buffer_free(&text);
    return module;
}

#define WRONG_MAXIMUM "%result = OpExtInst %uint %glsl SMax %top %four"

static Judged optimize(const char *body, const char *flags) {
    return judge_input("opt@2026.4", computation("", "", body), flags);
}

static void expect_same_results(Judged judged) {
    expect_no_finding(judged);
    cr_expect(judged.comparison.has_verdict, "no verdict: %s", judged.comparison.obstacle);
}

static void expect_no_verdict(Judged judged, const char *cause) {
    expect_no_finding(judged);
    cr_expect_not(judged.comparison.has_verdict);
    expect_contains(judged.comparison.obstacle, cause);
}

static void check_known_cases(const char *build) {
    static const struct {
        const char *file, *flags, *builds_at_fault, *title;
    } rows[] = {
        {"smax-on-unsigned", "-O", "2023.1 2024.3 2026.2 2026.4", "--ccp: SMax"},
        {"negate-sdiv-min", "--simplify-instructions", "2023.1 2024.3 2026.2 2026.4",
         "--simplify-instructions: OpSNegate of OpSDiv"},
        {"lost-store", "--ssa-rewrite", "2023.1 2024.3 2026.2 2026.4", "--ssa-rewrite: OpLoad"},
        {"partial-unroll", "--ssa-rewrite --eliminate-dead-code-aggressive --loop-unroll-partial=2",
         "2023.1 2024.3 2026.2 2026.4", "--loop-unroll-partial: control flow"},
        {"negate-udiv", "--simplify-instructions", "2023.1 2024.3",
         "--simplify-instructions: OpSNegate of OpUDiv"},
        {"smod-overflow", "--ccp", "2023.1", "--ccp: OpSMod"},
        {"hoisted-load", "--loop-invariant-code-motion", "2023.1",
         "--loop-invariant-code-motion: OpLoad"},
        {"dead-divisor-lane", "--vector-dce", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Judged judged =
            judge_input(path_format("opt@%s", build).text,
                        known_case(path_format("%s.spvasm", rows[i].file).text), rows[i].flags);
        if (!strstr(rows[i].builds_at_fault, build)) {
            // A pass that leaves the module as it is gives nothing to compare.
            expect_no_finding(judged);
            cr_expect_eq(judged.verdict, VERDICT_ACCEPTED);
            cr_expect_str_empty(judged.comparison.obstacle, "%s", rows[i].file);
            continue;
        }
        expect_finding(judged, "wrong-code");
        expect_contains(judged.fault.title, rows[i].title);
        cr_expect_eq(judged.fault.rank, 1, "%s", rows[i].file);
    }
}

Test(wrong_code, the_known_cases_on_2023_1) {
    check_known_cases("2023.1");
}

Test(wrong_code, the_known_cases_on_2024_3) {
    check_known_cases("2024.3");
}

Test(wrong_code, the_known_cases_on_2026_2) {
    check_known_cases("2026.2");
}

Test(wrong_code, the_known_cases_on_2026_4) {
    check_known_cases("2026.4");
}

Test(wrong_code, the_first_wrong_fold_of_a_chain_is_named) {
    Judged judged = optimize("%most = OpExtInst %uint %glsl SMax %top %four\n"
                             "%sum = OpIAdd %uint %most %four %result = OpNot %uint %sum",
                             "--merge-blocks --simplify-instructions --compact-ids");
    expect_finding(judged, "wrong-code");
    cr_expect_str_eq(judged.fault.title, "Wrong code after --simplify-instructions: SMax");
}

Test(wrong_code, a_fault_in_shared_code_has_one_id) {
    Judged maximum = optimize(WRONG_MAXIMUM, "--ccp");
    Judged minimum =
        optimize("%result = OpExtInst %uint %glsl SMin %top %four", "--simplify-instructions");
    Judged sum = optimize("%result = OpIAdd %uint %four %four", "--interpolate-fixup");
    Judged product = optimize("%result = OpIMul %uint %four %four", "--amd-ext-to-khr");
    expect_finding(minimum, "wrong-code");
    expect_finding(product, "wrong-code");
    cr_expect_str_eq(maximum.fault.id, minimum.fault.id);
    cr_expect_str_eq(sum.fault.id, product.fault.id);
    cr_expect_str_neq(maximum.fault.id, sum.fault.id);
}

Test(wrong_code, one_operation_has_one_id_under_each_pass_that_folds) {
    const char *body = "%minus = OpSNegate %uint %four %result = OpSMod %uint %four %minus";
    Judged propagated = optimize(body, "--ccp");
    expect_finding(propagated, "wrong-code");
    Judged simplified = optimize(body, "--simplify-instructions");
    Judged other = optimize(WRONG_MAXIMUM, "--ccp");
    cr_expect_str_eq(propagated.fault.id, simplified.fault.id);
    cr_expect_str_neq(propagated.fault.id, other.fault.id);
}

static Judged fold_vectors(const char *operation, const char *flags) {
    Buffer module = computation("",
                                "%pair = OpTypeVector %uint 2 %null = OpConstantNull %uint\n"
                                "%left = OpConstantComposite %pair %null %four\n"
                                "%right = OpConstantComposite %pair %four %four",
                                path_format("%%both = %s %%pair %%left %%right\n"
                                            "%%result = OpCompositeExtract %%uint %%both 0",
                                            operation)
                                    .text);
    return judge_input("opt@2026.4", module, flags);
}

Test(wrong_code, a_null_component_spoils_many_operations_under_one_id) {
    Judged either = fold_vectors("OpBitwiseOr", "--ccp");
    Judged exclusive = fold_vectors("OpBitwiseXor", "--amd-ext-to-khr");
    expect_finding(either, "wrong-code");
    cr_expect_str_eq(either.fault.id, exclusive.fault.id);
    Judged negated =
        judge_input("opt@2026.4", load_input("tests/oracles/inputs/negated-null-vector.spvasm"),
                    "--simplify-instructions");
    cr_expect_str_eq(either.fault.id, negated.fault.id);
    Judged extracted = judge_input(
        "opt@2026.4", load_input("tests/oracles/inputs/extracted-null-component.spvasm"),
        "--simplify-instructions");
    cr_expect_str_eq(either.fault.id, extracted.fault.id);
    Judged selected = judge_input(
        "opt@2026.4",
        computation(
            "",
            "%pair = OpTypeVector %uint 2 %flag = OpTypeBool %flags = OpTypeVector %flag 2\n"
            "%null = OpConstantNull %flag %which = OpConstantComposite %flags %null %null\n"
            "%fours = OpConstantComposite %pair %four %four",
            "%both = OpSelect %pair %which %fours %fours\n"
            "%result = OpCompositeExtract %uint %both 0"),
        "--interpolate-fixup");
    cr_expect_str_eq(either.fault.id, selected.fault.id);
}

Test(wrong_code, the_lost_sign_of_a_narrow_constant_spoils_many_operations_under_one_id) {
    Judged division = judge_input(
        "opt@2026.4", load_input("tests/oracles/inputs/narrow-unsigned-division.spvasm"),
        "--simplify-instructions");
    Judged remainder = judge_input(
        "opt@2026.4", load_input("tests/oracles/inputs/narrow-unsigned-remainder.spvasm"), "--ccp");
    expect_finding(division, "wrong-code");
    cr_expect_str_eq(division.fault.id, remainder.fault.id);
}

Test(wrong_code, a_block_that_is_never_entered_is_not_blamed_on_its_operations) {
    Judged judged =
        judge_input("spirv-to-mlir@22", load_input("tests/oracles/inputs/short-switch.spvasm"), "");
    cr_expect_str_eq(judged.fault.title, "Wrong code: control flow or memory access");
}

Test(wrong_code, an_original_with_undefined_behaviour_proves_nothing) {
    expect_no_verdict(
        optimize("%none = OpISub %uint %x %x %bad = OpUDiv %uint %x %none\n" WRONG_MAXIMUM,
                 "--ccp"),
        "a divisor may be zero");
}

Test(wrong_code, a_pass_may_assume_that_two_variables_at_one_binding_do_not_overlap) {
    Buffer module = computation("OpDecorate %input NonWritable\n"
                                "OpDecorate %twin DescriptorSet 0 OpDecorate %twin Binding 0",
                                "%twin = OpVariable %to_block StorageBuffer",
                                "%same = OpAccessChain %to_uint %twin %zero OpStore %same %four\n"
                                "%result = OpLoad %uint %from");
    expect_no_verdict(judge_input("opt@2026.4", module, "--redundancy-elimination"), "unsupported");
}

Test(wrong_code, an_undefined_or_rounded_result_may_change) {
    expect_no_verdict(optimize("%result = OpShiftLeftLogical %uint %four %top", "--ccp"),
                      "no exact value");
    expect_no_verdict(
        judge_input("opt@2026.4",
                    computation("", "%tenth = OpConstant %float 0.1",
                                "%y = OpConvertUToF %float %four %z = OpFDiv %float %y %tenth\n"
                                "%result = OpBitcast %uint %z"),
                    "--simplify-instructions"),
        "no exact value");
}

Test(wrong_code, an_image_write_may_be_repeated) {
    Buffer module = load_input("tests/oracles/inputs/indexed-image-write.spvasm");
    expect_same_results(
        judge_input("opt@2026.4", module, "--replace-desc-array-access-using-var-index"));
}

Test(wrong_code, a_result_that_is_left_undefined_ranks_second) {
    Buffer module = assemble(
        "; Version: 1.3\nOpCapability Shader OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Vertex %main \"main\" %output OpDecorate %output Location 0\n"
        "%void = OpTypeVoid %procedure = OpTypeFunction %void %uint = OpTypeInt 32 0\n"
        "%four = OpConstant %uint 4 %pointer = OpTypePointer Output %uint\n"
        "%output = OpVariable %pointer Output %four\n"
        "%main = OpFunction %void None %procedure %entry = OpLabel OpReturn OpFunctionEnd");
    Judged judged = judge_input("opt@2026.4", module, "--remove-unused-interface-variables");
    expect_finding(judged, "wrong-code");
    cr_expect_eq(judged.fault.rank, 2);
}

static Judged specialize(const char *body, const char *flags) {
    return judge_input(
        "opt@2026.4",
        computation("OpDecorate %chosen SpecId 0", "%chosen = OpSpecConstant %uint 1", body),
        flags);
}

Test(wrong_code, a_change_that_an_option_is_for_is_no_fault) {
    const char *body = "%result = OpIAdd %uint %x %chosen";
    expect_no_verdict(specialize(body, "--set-spec-const-default-value=0:9 -O"),
                      "on purpose: --set-spec-const-default-value sets");
    expect_no_verdict(specialize(body, "--switch-descriptorset=0:1"),
                      "on purpose: --switch-descriptorset renumbers");
    expect_same_results(specialize(body, "--freeze-spec-const"));
}

// The writer gives each DebugScope a new id.
Test(wrong_code, such_a_change_is_no_fault_in_a_module_with_debug_scopes) {
    Buffer module = load_input("tests/oracles/inputs/debug-scope.spvasm");
    expect_no_verdict(judge_input("opt@2026.4", module, "--switch-descriptorset=0:3"),
                      "on purpose");
}

Test(wrong_code, passes_before_and_after_such_a_change_are_still_judged) {
    const char *body = "%most = OpExtInst %uint %glsl SMax %top %four\n"
                       "%result = OpIAdd %uint %most %chosen";
    static const char *const flags[] = {"--ccp --set-spec-const-default-value=0:9",
                                        "--set-spec-const-default-value=0:9 --ccp"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Judged judged = specialize(body, flags[i]);
        expect_finding(judged, "wrong-code");
        cr_expect_str_eq(judged.fault.title, "Wrong code after --ccp: SMax");
    }
}

// The first pass leaves the output undefined.
static void expect_rank_of_first_pass(const char *name, const char *second_pass) {
    Buffer module = load_input(path_format("tests/oracles/inputs/%s.spvasm", name).text);
    Judged judged =
        judge_input("opt@2026.4", module,
                    path_format("--remove-unused-interface-variables %s", second_pass).text);
    expect_finding(judged, "wrong-code");
    cr_expect_str_eq(judged.fault.culprit, "--remove-unused-interface-variables");
    cr_expect_eq(judged.fault.rank, 2);
    cr_expect(judged.comparison.has_verdict);
}

// The second pass has the shader read another buffer.
Test(wrong_code, such_a_change_does_not_improve_the_rank_of_an_earlier_fault) {
    expect_rank_of_first_pass("initialized-output-beside-buffer", "--switch-descriptorset=0:2");
}

// The second pass folds the remainder wrongly.
Test(wrong_code, nor_does_another_fault_of_a_later_pass) {
    expect_rank_of_first_pass("initialized-output-beside-remainder", "--interpolate-fixup");
}

static Buffer kernel_module(const char *preamble, const char *declarations, const char *functions) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.0\nOpCapability Addresses OpCapability Kernel\n"
                  "OpCapability Linkage %s\n"
                  "%%void = OpTypeVoid %%uint = OpTypeInt 32 0 %%four = OpConstant %%uint 4\n"
                  "%%pointer = OpTypePointer CrossWorkgroup %%uint\n"
                  "%%procedure = OpTypeFunction %%void %%pointer\n%s\n%s",
                  preamble, declarations, functions);
    Buffer module = assemble(buffer_text(&text));
    buffer_free(&text);
    return module;
}

#define MEMORY_MODEL "OpMemoryModel Physical64 OpenCL "
#define KERNEL_ENTRY MEMORY_MODEL "OpEntryPoint Kernel %main \"k\" "
#define FUNCTION(name, body)                                                                       \
    name " = OpFunction %void None %procedure %out = OpFunctionParameter %pointer\n"               \
         "%entry = OpLabel\n" body "\nOpReturn OpFunctionEnd\n"

Test(wrong_code, linked_modules_are_compared_with_their_parts) {
    Buffer bundle =
        kernel_module(KERNEL_ENTRY "OpDecorate %f LinkageAttributes \"f\" Import", "",
                      "%f = OpFunction %void None %procedure %p = OpFunctionParameter %pointer "
                      "OpFunctionEnd\n" FUNCTION("%main", "%call = OpFunctionCall %void %f %out"));
    Buffer library = kernel_module(MEMORY_MODEL "OpDecorate %f LinkageAttributes \"f\" Export", "",
                                   FUNCTION("%f", "OpStore %out %four"));
    cr_assert(bundle_append(&bundle, buffer_bytes(&library)));
    buffer_free(&library);
    expect_same_results(judge_input("link@2026.4", bundle, ""));
}

static Buffer specializable_kernel(void) {
    return kernel_module(KERNEL_ENTRY "OpDecorate %chosen SpecId 0",
                         "%chosen = OpSpecConstant %uint 1",
                         FUNCTION("%main", "%x = OpLoad %uint %out %y = OpSMod %uint %x %four\n"
                                           "%z = OpIAdd %uint %y %chosen OpStore %out %z"));
}

Test(wrong_code, each_translator_keeps_a_kernels_results_there_and_back) {
    static const char *const subjects[] = {"spirv-to-llvm@14", "spirv-to-llvm@15",
                                           "spirv-to-llvm@23"};
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        expect_same_results(judge_input(subjects[i], specializable_kernel(), ""));
    expect_no_verdict(
        judge_input("spirv-to-llvm@23", specializable_kernel(), "--spec-const=0:i32:7"),
        "on purpose: --spec-const");
}

static Judged translate_size_query(const char *capability, const char *level) {
    Buffer module = kernel_module(
        path_format("OpCapability ImageBasic %s %s", capability, KERNEL_ENTRY).text,
        "%image = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly %pair = OpTypeVector %uint 2\n"
        "%zero = OpConstant %uint 0 %query = OpTypeFunction %void %pointer %image",
        path_format(
            "%%main = OpFunction %%void None %%query %%out = OpFunctionParameter %%pointer\n"
            "%%in = OpFunctionParameter %%image %%entry = OpLabel\n"
            "%%size = OpImageQuerySizeLod %%pair %%in %s\n"
            "%%width = OpCompositeExtract %%uint %%size 0\n"
            "OpStore %%out %%width OpReturn OpFunctionEnd",
            level)
            .text);
    return judge_input("spirv-to-llvm@15", module, "");
}

Test(wrong_code, the_translator_drops_a_level_which_only_mipmaps_have) {
    Judged judged = translate_size_query("OpCapability ImageMipmap", "%four");
    expect_finding(judged, "wrong-code");
    cr_expect_str_eq(judged.fault.title, "Wrong code: OpImageQuerySizeLod");
    cr_expect_str_eq(judged.fault.other_tool, "llvm-to-spirv");
    expect_no_verdict(translate_size_query("", "%four"), "no exact value");
    expect_same_results(translate_size_query("", "%zero"));
}

Test(wrong_code, mlir_keeps_a_shaders_results_there_and_back) {
    expect_same_results(judge_input("spirv-to-mlir@22",
                                    computation("", "", "%result = OpIMul %uint %x %four"), ""));
}
