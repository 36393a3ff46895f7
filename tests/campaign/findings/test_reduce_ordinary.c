// Reduction ends with one pass, and with what a producer would write.
#include "campaign/findings/reduce.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

// The result as text. The fault must keep its id, and go from the first rank to the second.
static Buffer reduce(const char *name, const char *text, unsigned rank, unsigned final_rank) {
    Subject subject = require_subject(name);
    bool is_spirv = subject.target->language == LANGUAGE_SPIRV;
    Buffer input = is_spirv ? assemble(text) : (Buffer){0};
    if (!is_spirv)
        buffer_append_text(&input, text);
    Error error;
    Observer *observer = observer_open(&subject, false, &error);
    cr_assert(observer, "%s", error.text);
    InputMutator *mutator = input_mutator_open_unfed(&subject, &error);
    cr_assert(mutator, "%s", error.text);
    const RunResult *result = observer_run(observer, buffer_bytes(&input), RUN_FULL);
    Fault before = first_fault(result);
    cr_assert_eq(before.rank, rank, "%s: %u: %s", before.kind, before.rank,
                 result->observation.tool->message);
    ReduceGoal goal = reduce_goal(result, &before);
    cr_expect(reduce_input(observer, mutator, &goal, (ReduceLimit){0}, &input));
    Fault after = first_fault(observer_run(observer, buffer_bytes(&input), RUN_FULL));
    cr_expect_str_eq(after.id, before.id);
    cr_expect_eq(after.rank, final_rank);
    input_mutator_close(mutator);
    observer_close(observer);
    if (!is_spirv)
        return input;
    Buffer assembly = disassemble(buffer_bytes(&input));
    buffer_free(&input);
    return assembly;
}

static void expect(Buffer *text, const char *present, const char *const *absent) {
    cr_expect(strstr(buffer_text(text), present), "%s", buffer_text(text));
    cr_expect_not(text_contains_any(buffer_text(text), absent), "%s", buffer_text(text));
    buffer_free(text);
}

#define SHADER(flags, types, body)                                                                 \
    "OpCapability Shader\nOpCapability Int16\nOpMemoryModel Logical GLSL450\n"                     \
    "OpEntryPoint Fragment %main \"main\"\nOpExecutionMode %main OriginUpperLeft\n"                \
    "OpSourceExtension \"spvhound-settings: " flags "\"\n%void = OpTypeVoid\n"                     \
    "%type = OpTypeFunction %void\n" types "%main = OpFunction %void None %type\n"                 \
    "%entry = OpLabel\n" body "OpUnreachable\nOpFunctionEnd\n"

Test(ordinary, a_recipe_ends_as_its_guilty_pass) {
    Buffer text =
        reduce("opt@2026.4",
               "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
               "OpEntryPoint GLCompute %main \"main\"\n"
               "OpSourceExtension \"spvhound-settings: -Os\"\n"
               "OpDecorate %f LinkageAttributes \"f\" Import\n%void = OpTypeVoid\n"
               "%type = OpTypeFunction %void\n%f = OpFunction %void None %type\n"
               "OpFunctionEnd\n%main = OpFunction %void None %type\n%entry = OpLabel\n"
               "%call = OpFunctionCall %void %f\nOpReturn\nOpFunctionEnd\n",
               1, 1);
    expect(&text, "settings: --eliminate-local-single-store\"", (const char *[]){"-Os", NULL});
}

Test(ordinary, a_pass_that_only_sets_up_the_guilty_one_is_applied_to_the_module) {
    Buffer text =
        reduce("opt@2026.4",
               SHADER("--relax-float-ops --convert-relaxed-to-half",
                      "%float = OpTypeFloat 32\n%uint = OpTypeInt 32 0\n%one = OpConstant %uint 1\n"
                      "%array = OpTypeArray %float %one\n%value = OpUndef %array\n",
                      "%part = OpCompositeExtract %float %value 0\n"),
               2, 2);
    expect(&text, "settings: --convert-relaxed-to-half\"", (const char *[]){"--relax-float", NULL});
}

Test(ordinary, the_stage_the_widths_and_the_pointers_become_the_usual_ones) {
    Buffer text =
        reduce("opt@2026.4",
               SHADER("--graphics-robust-access",
                      "%short = OpTypeInt 16 1\n%vector = OpTypeVector %short 3\n"
                      "%whole = OpTypePointer Function %vector\n%zero = OpConstantNull %short\n"
                      "%part = OpTypePointer Function %short\n%base = OpUndef %whole\n",
                      "%chain = OpAccessChain %part %base %zero\n"),
               1, 1);
    expect(&text, "OpConstantNull",
           (const char *[]){"Fragment", "Int16", "OpUndef", "OpUnreachable", NULL});
}

Test(ordinary, a_buffer_stays_a_variable_where_an_undefined_pointer_could_not_become_one_again) {
    Buffer text = reduce(
        "cross@1.3.239",
        "; Version: 1.3\n"
        "OpCapability Shader OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint GLCompute %main \"main\" OpExecutionMode %main LocalSize 1 1 1\n"
        "OpSourceExtension \"spvhound-settings: --msl\"\n"
        "OpDecorate %array ArrayStride 4 OpMemberDecorate %block 0 Offset 0 OpDecorate %block "
        "Block\n"
        "OpDecorate %buffer DescriptorSet 0 OpDecorate %buffer Binding 0\n"
        "%void = OpTypeVoid %type = OpTypeFunction %void %uint = OpTypeInt 32 0\n"
        "%zero = OpConstant %uint 0 %one = OpConstant %uint 1\n"
        "%array = OpTypeArray %uint %one %block = OpTypeStruct %array\n"
        "%Pushed = OpTypePointer PushConstant %block %From = OpTypePointer PushConstant %array\n"
        "%Buffer = OpTypePointer StorageBuffer %block %To = OpTypePointer StorageBuffer %array\n"
        "%pushed = OpVariable %Pushed PushConstant %buffer = OpVariable %Buffer StorageBuffer\n"
        "%main = OpFunction %void None %type %entry = OpLabel\n"
        "%from = OpAccessChain %From %pushed %zero %to = OpAccessChain %To %buffer %zero\n"
        "%value = OpLoad %array %from OpStore %to %value OpReturn OpFunctionEnd\n",
        2, 2);
    expect(&text, "Binding", (const char *[]){"OpUndef %_ptr", NULL});
}

Test(ordinary, an_odd_width_lowers_the_rank_until_reduction_shows_that_it_plays_no_part) {
    Buffer text = reduce("llc@22",
                         "define spir_func void @f(ptr %p, i24 %n) {\nentry:\n  br label %next\n"
                         "next:\n  %v = phi <{ ptr addrspace(2) }> [ zeroinitializer, %entry ]\n"
                         "  store <{ ptr addrspace(2) }> %v, ptr %p\n  ret void\n}\n",
                         3, 1);
    expect(&text, "phi", (const char *[]){" i24", NULL});
    text = reduce("llc@22", "define spir_func <4 x i3> @f() {\n  ret <4 x i3> zeroinitializer\n}\n",
                  3, 3);
    expect(&text, "<4 x i3>", (const char *[]){NULL});
}

Test(ordinary, a_pass_that_the_module_cannot_have_ranks_lowest) {
    Buffer text = reduce("opt@2026.4", "; Version: 1.0\n" SHADER("--upgrade-memory-model", "", ""),
                         RANK_LOWEST, RANK_LOWEST);
    expect(&text, "--upgrade-memory-model", (const char *[]){NULL});
}

// --compact-ids forgets an outdated id only if the ids have gaps.
Test(ordinary, a_fault_that_needs_ids_without_gaps_is_reduced) {
    Buffer text = reduce(
        "opt@2026.4",
        "; Bound: 11\nOpCapability Shader\nOpExtension \"SPV_KHR_non_semantic_info\"\n"
        "%5 = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n"
        "OpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %1 \"main\"\n"
        "OpSourceExtension \"spvhound-settings: --compact-ids\"\n%6 = OpString \"file\"\n"
        "%2 = OpTypeVoid\n%3 = OpTypeFunction %2\n%7 = OpTypeFloat 32\n%8 = OpConstant %7 1\n"
        "OpLine %6 1 1\n%1 = OpFunction %2 None %3\n%4 = OpLabel\n%9 = OpFMul %7 %8 %8\n"
        "%10 = OpExtInst %2 %5 DebugNoLine\nOpReturn\nOpFunctionEnd\n",
        2, 2);
    expect(&text, "DebugNoLine", (const char *[]){"OpFMul", "OpTypeFloat", NULL});
}

// --loop-fission does not copy the dead block, and so leaves a phi with a parent too many.
Test(ordinary, a_fault_that_needs_a_dead_block_loses_the_loops_that_it_does_not_need) {
    Buffer input = load_input("tests/campaign/findings/dead-block-among-loops.spvasm");
    Buffer source = disassemble(buffer_bytes(&input));
    Buffer text = reduce("opt@2026.4", buffer_text(&source), 2, 2);
    size_t loops = 0;
    for (const char *at = buffer_text(&text); (at = strstr(at, "OpLoopMerge")); at++)
        loops++;
    cr_expect_eq(loops, 2, "%s", buffer_text(&text));
    buffer_free(&text);
    buffer_free(&source);
    buffer_free(&input);
}

// The capability, the graph and its entry point are valid only together.
Test(ordinary, a_graph_that_the_fault_does_not_need_goes) {
    Buffer text = reduce(
        "opt@2026.4",
        "OpCapability Shader\nOpCapability GraphARM\nOpCapability TensorsARM\n"
        "OpExtension \"SPV_ARM_graph\"\nOpExtension \"SPV_ARM_tensors\"\n"
        "OpMemoryModel Logical GLSL450\nOpEntryPoint Fragment %main \"main\" %out\n"
        "OpExecutionMode %main OriginUpperLeft\n"
        "OpSourceExtension \"spvhound-settings: --remove-unused-interface-variables\"\n"
        "OpDecorate %out Location 1\n%void = OpTypeVoid\n%type = OpTypeFunction %void\n"
        "%uint = OpTypeInt 32 0\n%zero = OpConstant %uint 0\n%tensor = OpTypeTensorARM %uint\n"
        "%signature = OpTypeGraphARM 0 %tensor\n%value = OpUndef %tensor\n"
        "%resource = OpTypePointer UniformConstant %tensor\n"
        "%result = OpVariable %resource UniformConstant\n%output = OpTypePointer Output %uint\n"
        "%out = OpVariable %output Output %zero\n%main = OpFunction %void None %type\n"
        "%entry = OpLabel\nOpReturn\nOpFunctionEnd\n"
        "OpGraphEntryPointARM %graph \"graph\" %result\n%graph = OpGraphARM %signature\n"
        "OpGraphSetOutputARM %value %zero\nOpGraphEndARM\n",
        2, 2);
    expect(&text, "Output", (const char *[]){"Graph", "Tensor", NULL});
}
