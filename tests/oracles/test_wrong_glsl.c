// GLSL that compiles and computes something else.
#include "base/memory.h"
#include "tests/oracles/judge.h"

#include <stdlib.h>

#define CROSS "cross@1.3.239"
#define VULKAN "--vulkan-semantics"

static void expect_fault_of_cross(Judged judged, const char *title) {
    expect_finding(judged, KIND_WRONG_CODE);
    cr_expect_str_eq(judged.fault.title, title);
    cr_expect_str_eq(judged.fault.tool, "cross");
    cr_expect_null(judged.fault.other_tool);
    cr_expect_eq(judged.fault.rank, 1);
}

static void expect_known_cases(void) {
    expect_fault_of_cross(judge_input(CROSS, known_case("cross-bitcast.spvasm"), VULKAN),
                          "Wrong code: OpBitcast");
    expect_fault_of_cross(judge_input(CROSS, known_case("cross-fma.spvasm"), "--es --version=310"),
                          "Wrong code: Fma in a nested expression");
    Judged folded = judge_input(CROSS, known_case("glslang-abs.spvasm"), VULKAN);
    expect_finding(folded, KIND_WRONG_CODE);
    cr_expect_str_eq(folded.fault.tool, "glslang");
    cr_expect_eq(folded.fault.rank, RANK_LOWEST);
}

Test(wrong_glsl, the_known_cases_name_the_tool_at_fault) {
    expect_known_cases();
}

Test(wrong_glsl, so_they_do_with_debians_tools_alone) {
    setenv("SPVHOUND_TOOLS", SOURCE_DIR "/tests/oracles/inputs", 1);
    expect_known_cases();
}

Test(wrong_glsl, an_unrelated_image_does_not_hide_the_wrong_operation) {
    expect_fault_of_cross(
        judge_input(CROSS, load_input("tests/oracles/inputs/bitcast-beside-image.spvasm"), VULKAN),
        "Wrong code: OpBitcast");
}

Test(wrong_glsl, nor_does_dead_code_that_fails_to_compile_once_it_has_a_variable) {
    expect_fault_of_cross(
        judge_input(CROSS, load_input("tests/oracles/inputs/insertion-beside-dead-code.spvasm"),
                    VULKAN),
        "Wrong code: OpSpecConstantOp");
}

Test(wrong_glsl, right_glsl_is_no_finding) {
    expect_no_finding(judge_input(CROSS, known_case("cross-fma.spvasm"), VULKAN));
}

// `body` computes %result, which goes to a buffer.
static Buffer storing(const char *annotations, const char *declarations, const char *body) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.3\nOpCapability Shader OpCapability Int64\n"
                  "OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %%main \"main\"\n"
                  "OpExecutionMode %%main LocalSize 1 1 1\n%s\n"
                  "OpDecorate %%block Block OpMemberDecorate %%block 0 Offset 0\n"
                  "OpDecorate %%out DescriptorSet 0 OpDecorate %%out Binding 1\n"
                  "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
                  "%%uint = OpTypeInt 32 0 %%pair = OpTypeVector %%uint 2\n"
                  "%%zero = OpConstant %%uint 0 %%one = OpConstant %%uint 1\n"
                  "%%block = OpTypeStruct %%uint %%whole = OpTypePointer StorageBuffer %%block\n"
                  "%%word = OpTypePointer StorageBuffer %%uint\n"
                  "%%out = OpVariable %%whole StorageBuffer\n%s\n"
                  "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n%s\n"
                  "%%place = OpAccessChain %%word %%out %%zero OpStore %%place %%result\n"
                  "OpReturn OpFunctionEnd\n",
                  annotations, declarations, body);
    Buffer module = assemble(buffer_text(&text));
    buffer_free(&text);
    return module;
}

// SPIRV-Cross loses the other components of the vector.
#define WRONG_INSERTION                                                                            \
    "%ones = OpSpecConstantComposite %pair %one %one\n"                                            \
    "%changed = OpSpecConstantOp %pair CompositeInsert %zero %ones 1\n"                            \
    "%first = OpSpecConstantOp %uint CompositeExtract %changed 0\n"

Test(wrong_glsl, a_wrong_constant_is_one_finding_whatever_uses_it) {
    expect_fault_of_cross(
        judge_input(CROSS, storing("", WRONG_INSERTION, "%result = OpIAdd %uint %first %one"),
                    VULKAN),
        "Wrong code: OpSpecConstantOp");
    expect_fault_of_cross(
        judge_input(CROSS, storing("", WRONG_INSERTION, "%result = OpNot %uint %first"), VULKAN),
        "Wrong code: OpSpecConstantOp");
    expect_fault_of_cross(
        judge_input(CROSS,
                    storing("", WRONG_INSERTION "%result = OpSpecConstantOp %uint Not %first", ""),
                    VULKAN),
        "Wrong code: OpSpecConstantOp");
}

Test(wrong_glsl, so_it_is_through_a_variable_or_an_operation_without_a_step) {
    expect_fault_of_cross(
        judge_input(CROSS, load_input("tests/oracles/inputs/stored-constant-insertion.spvasm"), ""),
        "Wrong code: OpSpecConstantOp");
    expect_fault_of_cross(
        judge_input(CROSS, load_input("tests/oracles/inputs/inexact-constant-insertion.spvasm"),
                    ""),
        "Wrong code: OpSpecConstantOp");
}

Test(wrong_glsl, so_it_is_through_a_result_that_cannot_be_compared) {
    expect_fault_of_cross(
        judge_input(CROSS, load_input("tests/oracles/inputs/divided-constant-insertion.spvasm"),
                    ""),
        "Wrong code: OpSpecConstantOp");
}

Test(wrong_glsl, either_tool_may_be_at_fault_if_folding_cannot_be_ruled_out) {
    Judged judged = judge_input(
        CROSS,
        storing("",
                WRONG_INSERTION
                "%size = OpSpecConstantOp %uint IAdd %one %one\n"
                "%array = OpTypeArray %uint %size %own = OpTypePointer Private %array\n"
                "%element = OpTypePointer Private %uint %kept = OpVariable %own Private",
                "%result = OpNot %uint %first %at = OpAccessChain %element %kept %zero\n"
                "OpStore %at %result"),
        VULKAN);
    expect_finding(judged, KIND_WRONG_CODE);
    cr_assert(judged.fault.other_tool);
    cr_expect_str_eq(judged.fault.other_tool, "glslang");
    cr_expect_eq(judged.fault.rank, 2);
}

static void expect_innocent(Buffer input, const char *flags) {
    Judged judged = judge_input(CROSS, input, flags);
    cr_expect_eq(judged.verdict, VERDICT_ACCEPTED);
    expect_no_finding(judged);
    cr_expect_str_eq(judged.suppression, "");
}

Test(wrong_glsl, an_exchange_may_stand_for_an_atomic_store) {
    expect_innocent(
        storing("OpDecorate %picture DescriptorSet 0 OpDecorate %picture Binding 2",
                "%image = OpTypeImage %uint 2D 0 0 0 2 R32ui %corner = OpConstantNull %pair\n"
                "%handle = OpTypePointer UniformConstant %image\n"
                "%picture = OpVariable %handle UniformConstant %texel = OpTypePointer Image %uint",
                "%at = OpImageTexelPointer %texel %picture %corner %zero\n"
                "OpAtomicStore %at %one %zero %one %result = OpNot %uint %one"),
        VULKAN);
}

Test(wrong_glsl, a_negative_remainder_may_be_folded_to_anything) {
    expect_innocent(storing("",
                            "%minus = OpConstant %uint 0xfffffffd %four = OpConstant %uint 4\n"
                            "%result = OpSpecConstantOp %uint SMod %minus %four",
                            ""),
                    VULKAN);
}

Test(wrong_glsl, a_flag_may_move_the_push_constants) {
    expect_innocent(
        storing("OpDecorate %values Block OpMemberDecorate %values 0 Offset 0",
                "%values = OpTypeStruct %uint %all = OpTypePointer PushConstant %values\n"
                "%each = OpTypePointer PushConstant %uint %pushed = OpVariable %all PushConstant",
                "%at = OpAccessChain %each %pushed %zero %result = OpLoad %uint %at"),
        VULKAN " --glsl-emit-push-constant-as-ubo");
}

// It is signed in GLSL, which matters only for an index that no device has.
Test(wrong_glsl, the_index_of_the_view_is_zero) {
    expect_innocent(load_input("tests/oracles/inputs/view-index.spvasm"), VULKAN);
}

Test(wrong_glsl, a_built_in_of_each_vertex_stays_one_when_it_is_marked_as_a_patch) {
    expect_innocent(load_input("tests/oracles/inputs/point-size-as-patch.spvasm"), "");
}

Test(wrong_glsl, each_invocation_may_initialize_its_own_vertex) {
    expect_innocent(
        assemble(
            "OpCapability Tessellation OpMemoryModel Logical GLSL450\n"
            "OpEntryPoint TessellationControl %main \"main\" %out\n"
            "OpExecutionMode %main OutputVertices 3 OpDecorate %out Location 0\n"
            "%void = OpTypeVoid %procedure = OpTypeFunction %void %uint = OpTypeInt 32 0\n"
            "%three = OpConstant %uint 3 %array = OpTypeArray %uint %three\n"
            "%zeros = OpConstantNull %array %pointer = OpTypePointer Output %array\n"
            "%out = OpVariable %pointer Output %zeros\n"
            "%main = OpFunction %void None %procedure %entry = OpLabel OpReturn OpFunctionEnd"),
        VULKAN);
}

Test(wrong_glsl, both_storage_classes_of_a_buffer_share_their_faults) {
    expect_fault_of_cross(
        judge_input(CROSS, load_input("tests/oracles/inputs/row-major-uniform.spvasm"), ""),
        "Wrong code: a load from a buffer");
    expect_fault_of_cross(
        judge_input(CROSS, load_input("tests/oracles/inputs/row-major-storage-buffer.spvasm"), ""),
        "Wrong code: a load from a buffer");
}

// SPIRV-Cross takes the unsigned maximum.
#define WRONG_MAXIMUM "%old = OpAtomicSMax %uint %at %one %zero %minus\n"

Test(wrong_glsl, a_wrong_atomic_update_is_one_finding_however_it_shows) {
    static const char *const bodies[] = {
        "%result = OpNot %uint %one",
        "%result = OpLoad %uint %at",
        "%result = OpAtomicIAdd %uint %at %one %zero %one",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Buffer body = {0};
        buffer_printf(&body, "%%at = OpAccessChain %%word %%counter %%zero\n%s%s", WRONG_MAXIMUM,
                      bodies[i]);
        Buffer input = storing(
            "OpDecorate %counter DescriptorSet 0 OpDecorate %counter Binding 2",
            "%counter = OpVariable %whole StorageBuffer %minus = OpConstant %uint 0xfffffffd",
            buffer_text(&body));
        expect_fault_of_cross(judge_input(CROSS, input, VULKAN), "Wrong code: an atomic operation");
        buffer_free(&body);
    }
}

Test(wrong_glsl, a_step_that_cannot_be_compared_does_not_give_a_fault_another_name) {
    static const char *const cases[][2] = {{"atomic-then-whole-block", "an atomic operation"},
                                           {"constant-beside-subgroup-id", "OpSpecConstantOp"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Buffer input = load_input(path_format("tests/oracles/inputs/%s.spvasm", cases[i][0]).text);
        Judged judged = judge_input("cross@1.3.239", input, "");
        cr_expect_str_eq(judged.fault.kind, KIND_WRONG_CODE);
        expect_contains(judged.fault.signature, cases[i][1]);
    }
}
