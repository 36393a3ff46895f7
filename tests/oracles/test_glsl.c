// The GLSL of SPIRV-Cross, compiled by glslang.
#include "base/memory.h"
#include "oracles/glsl/sampler.h"
#include "tests/oracles/judge.h"

#define CROSS "cross@1.3.239"
#define VULKAN "--vulkan-semantics"

// SPIRV-Cross forgets that packing functions return an unsigned integer.
static Buffer signed_packing(const char *function, const char *names) {
    return assemble(
        path_format(
            "OpCapability Shader %%glsl = OpExtInstImport \"GLSL.std.450\"\n"
            "OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %%main \"main\"\n"
            "OpExecutionMode %%main LocalSize 1 1 1 %%file = OpString \"it's: 'odd'\"\n%s\n"
            "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
            "%%int = OpTypeInt 32 1 %%float = OpTypeFloat 32\n"
            "%%pair = OpTypeVector %%float 2 %%zero = OpConstantNull %%pair\n"
            "%%pointer = OpTypePointer Private %%int %%kept = OpVariable %%pointer Private\n"
            "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
            "OpLine %%file 900 1 %%packed = OpExtInst %%int %%glsl %s %%zero\n"
            "OpStore %%kept %%packed OpReturn OpFunctionEnd\n",
            names, function)
            .text);
}

Test(glsl, an_empty_block_does_not_compile) {
    Judged judged = judge_input(CROSS, known_case("cross-empty-block.spvasm"), VULKAN);
    expect_finding(judged, KIND_UNCOMPILABLE_OUTPUT);
    cr_expect_str_eq(judged.fault.tool, "cross");
    cr_expect_str_eq(judged.fault.signature, "unexpected RIGHT_BRACE");
    cr_expect_eq(judged.fault.rank, 2);
    expect_contains(judged.fault.detail, "The line is: }");
}

Test(glsl, other_languages_are_not_compiled) {
    Judged judged = judge_input(CROSS, known_case("cross-empty-block.spvasm"), "--msl");
    cr_expect_eq(judged.verdict, VERDICT_ACCEPTED);
    expect_no_finding(judged);
    cr_expect_str_eq(judged.suppression, "");
}

Test(glsl, one_fault_has_one_id_whatever_the_names_dialect_and_line_numbers) {
    Judged first = judge_input(CROSS, signed_packing("PackHalf2x16", ""), "");
    expect_finding(first, KIND_UNCOMPILABLE_OUTPUT);
    cr_expect_str_eq(first.fault.signature, "wrong types for packing");
    Judged second = judge_input(CROSS, signed_packing("PackSnorm2x16", "OpName %kept \"total\""),
                                VULKAN " --emit-line-directives");
    expect_finding(second, KIND_UNCOMPILABLE_OUTPUT);
    cr_expect_str_eq(second.fault.id, first.fault.id);
    expect_contains(second.fault.detail, " = packSnorm2x16(vec2(0.0));");
}

static Judged judge_name(const char *name) {
    return judge_input(
        CROSS,
        assemble(path_format("OpCapability Shader OpMemoryModel Logical GLSL450\n"
                             "OpEntryPoint GLCompute %%main \"main\"\n"
                             "OpExecutionMode %%main LocalSize 1 1 1 OpName %%size \"%s\"\n"
                             "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
                             "%%int = OpTypeInt 32 1 %%size = OpSpecConstant %%int 1\n"
                             "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
                             "OpReturn OpFunctionEnd\n",
                             name)
                     .text),
        VULKAN);
}

Test(glsl, all_keywords_that_serve_as_names_are_one_finding) {
    Judged reserved = judge_name("half");
    expect_finding(reserved, KIND_UNCOMPILABLE_OUTPUT);
    cr_expect_str_eq(reserved.fault.signature, "GLSL has another use for a name");
    cr_expect_str_eq(judge_name("sampler").fault.id, reserved.fault.id);
}

Test(glsl, the_stage_is_that_of_the_chosen_entry_point) {
    static const char text[] =
        "OpCapability Shader OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Vertex %vertex \"v\" OpEntryPoint GLCompute %compute \"c\"\n"
        "OpExecutionMode %compute LocalSize 2 1 1\n"
        "%void = OpTypeVoid %procedure = OpTypeFunction %void\n"
        "%vertex = OpFunction %void None %procedure %1 = OpLabel OpReturn OpFunctionEnd\n"
        "%compute = OpFunction %void None %procedure %2 = OpLabel OpReturn OpFunctionEnd\n";
    // GLSL 3.3 has vertex shaders, and no compute shaders.
    static const char *const choices[][2] = {
        {"--version=330", ""},
        {"--version=330 --stage=comp", "no-such-glsl"},
        {"--version=330 --rename-entry-point=c,d,comp --entry=d", "no-such-glsl"},
        {"--entry=c", ""}};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        Judged judged = judge_input(CROSS, assemble(text), choices[i][0]);
        cr_expect_eq(judged.verdict, VERDICT_ACCEPTED, "%s", choices[i][0]);
        expect_no_finding(judged);
        cr_expect_str_eq(judged.suppression, choices[i][1], "%s", choices[i][0]);
    }
}

Test(glsl, every_installed_compiler_tells_good_glsl_from_bad) {
    SubjectList builds = {0};
    catalog_builds(&target_glslang, &builds);
    cr_expect_geq(builds.count, 1, "Debian's is part of the build");
    for (size_t i = 0; i < builds.count; i++) {
        Error error;
        Runner *runner = runner_open(&builds.items[i], false, &error);
        cr_assert(runner, "%s", error.text);
        ToolRequest request = {bytes_of_text("#version 330\nvoid main() { discard; }\n"),
                               .settings = &(Settings){GLSL_VULKAN, "frag"}};
        const Outcome *outcome = runner_run(runner, &request, RUN_FULL);
        cr_expect_eq(outcome->verdict, VERDICT_ACCEPTED, "%s", outcome->message);
        cr_expect_eq(validate(outcome->output, GLSL_VULKAN)->verdict, VERDICT_ACCEPTED);
        request.settings = &(Settings){GLSL_VULKAN, "vert"};
        outcome = runner_run(runner, &request, RUN_FULL);
        cr_expect_eq(outcome->verdict, VERDICT_REJECTED);
        expect_contains(outcome->message, "'discard' : not supported in this stage");
        runner_close(runner);
    }
    subject_list_free(&builds);
}

// Offers an output as the oracle does, for a module that can be compared.
static bool is_compiled(GlslSampler *sampler, const char *text) {
    GlslSource source = {.text = text, .version = 450};
    bool is_chosen = glsl_sampler_choose(sampler, &source) != GLSL_SKIP;
    if (is_chosen)
        glsl_sampler_charge(sampler, &source, true);
    return is_chosen;
}

Test(glsl_sampler, compiles_a_fixed_share_and_what_is_new_first) {
    enum { OUTPUTS = 20000 };
    GlslSampler sampler = {0};
    size_t compiled = 0;
    for (size_t i = 0; i < OUTPUTS; i++)
        compiled += is_compiled(&sampler, path_format("_%zu = %zuu;", i, i).text);
    cr_expect(compiled > OUTPUTS / 4 && compiled <= OUTPUTS / 2, "%zu", compiled);
    static const char *const novel[] = {"_1 = abs(1u);", "_1 = 1us;", "_1 += 1u;"};
    for (size_t i = 0; i < COUNT_OF(novel); i++)
        cr_expect_eq(glsl_sampler_choose(&sampler, &(GlslSource){.text = novel[i]}), GLSL_COMPILE,
                     "%s", novel[i]);
    glsl_sampler_free(&sampler);
}

Test(glsl_sampler, new_outputs_leave_a_share_for_comparisons) {
    enum { OUTPUTS = 20000, AT_THE_START = 600 };
    GlslSampler sampler = {0};
    size_t choices[GLSL_SKIP + 1] = {0};
    for (size_t i = 0; i < OUTPUTS; i++) {
        Path text = path_format("name%zu;", i);
        GlslSource source = {.text = text.text, .version = 450};
        GlslChoice choice = glsl_sampler_choose(&sampler, &source);
        if (choice != GLSL_SKIP)
            glsl_sampler_charge(&sampler, &source, true);
        choices[choice]++;
    }
    for (size_t i = 0; i < GLSL_SKIP; i++)
        cr_expect(choices[i] > OUTPUTS / 5 && choices[i] <= OUTPUTS / 4 + AT_THE_START, "%zu",
                  choices[i]);
    glsl_sampler_free(&sampler);
}

Test(glsl_sampler, compiles_all_that_is_new_among_the_seeds) {
    GlslSampler sampler = {0};
    for (size_t i = 0; i < 300; i++)
        cr_assert(is_compiled(&sampler, path_format("name%zu;", i).text), "%zu", i);
    glsl_sampler_free(&sampler);
}

Test(glsl_sampler, compiles_no_text_twice) {
    GlslSampler sampler = {0};
    size_t compiled = 0;
    for (size_t i = 0; i < 5000; i++)
        compiled += is_compiled(&sampler, "void main() {}");
    cr_expect_eq(compiled, 1);
    glsl_sampler_free(&sampler);
}

// The body computes %value, which is a %uint.
static Judged judge_value(const char *addressing, const char *types, const char *body) {
    return judge_input(
        CROSS,
        assemble(path_format("OpCapability Shader OpCapability Int64 OpCapability Int8 %s GLSL450\n"
                             "OpEntryPoint GLCompute %%main \"main\"\n"
                             "OpExecutionMode %%main LocalSize 1 1 1\n"
                             "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
                             "%%uint = OpTypeInt 32 0 %%pointer = OpTypePointer Private %%uint\n"
                             "%%kept = OpVariable %%pointer Private %s\n"
                             "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
                             "%s OpStore %%kept %%value OpReturn OpFunctionEnd\n",
                             addressing, types, body)
                     .text),
        VULKAN);
}

Test(glsl, all_shifts_by_an_amount_of_another_width_are_one_finding) {
    static const char *const shifts[] = {"OpShiftLeftLogical", "OpShiftRightLogical"};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        Judged judged =
            judge_value("OpMemoryModel Logical",
                        "%byte = OpTypeInt 8 0 %base = OpUndef %uint %amount = OpUndef %byte",
                        path_format("%%value = %s %%uint %%base %%amount", shifts[i]).text);
        expect_finding(judged, KIND_UNCOMPILABLE_OUTPUT);
        cr_expect_str_eq(judged.fault.signature, "wrong types for a shift");
    }
}

Test(glsl, a_load_through_a_constant_address_may_be_a_gap_of_glslang) {
    Judged judged = judge_value(
        "OpCapability PhysicalStorageBufferAddresses OpExtension "
        "\"SPV_KHR_physical_storage_buffer\"\n"
        "OpMemoryModel PhysicalStorageBuffer64",
        "%ulong = OpTypeInt 64 0 %address = OpConstant %ulong 8\n"
        "%reference = OpTypePointer PhysicalStorageBuffer %uint",
        "%place = OpConvertUToPtr %reference %address %value = OpLoad %uint %place Aligned 4");
    expect_finding(judged, KIND_UNCOMPILABLE_OUTPUT);
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
    cr_expect_str_eq(judged.fault.other_tool, "glslang");
}

Test(glsl, the_getters_of_a_ray_query_share_their_faults) {
    Judged judged = judge_input(CROSS, load_input("tests/oracles/inputs/signed-ray-flags.spvasm"),
                                VULKAN " --version=460");
    cr_expect_str_eq(judged.fault.signature, "wrong types for a ray query");
}

Test(glsl, a_cause_is_found_though_the_plainer_form_has_another_error) {
    static const char *const cases[][3] = {
        {"signed-subgroup-size", "", "wrong types for a built-in integer"},
        {"fragment-data-beside-dead-code", "--version=120", "wrong types for a built-in variable"},
        {"ray-query-beside-dead-code", VULKAN " --version=460", "wrong types for a ray query"},
        {"clip-distances", "", "cannot convert from (float, array)"},
        {"keyword-parameter", VULKAN, "GLSL has another use for a name"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer input = load_input(path_format("tests/oracles/inputs/%s.spvasm", cases[i][0]).text);
        cr_expect_str_eq(judge_input(CROSS, input, cases[i][1]).fault.signature, cases[i][2]);
    }
}
