// What the profiles of SPIRV-Tools rank down, and do not suppress.
#include "base/memory.h"
#include "harness/targets/opt/amd_types.h"
#include "tests/oracles/judge.h"

#include <stdlib.h>

// On the module that releases up to 2024.3 wrongly reject.
static Fault judge_false_rejection(const Subject *subject) {
    Buffer input = load_input("tests/oracles/inputs/false-rejection.spvasm");
    Error error;
    Observer *observer = observer_open(subject, false, &error);
    cr_assert(observer, "%s", error.text);
    Settings settings = {.environment = "vulkan1.1"};
    Fault fault =
        first_fault(observer_run_with(observer, buffer_bytes(&input), &settings, RUN_FULL));
    cr_expect_str_eq(fault.kind, KIND_VERSIONS_DISAGREE);
    observer_close(observer);
    buffer_free(&input);
    return fault;
}

Test(versions_disagree, between_releases_it_ranks_third_and_names_the_last_that_rejects) {
    require_subject("val@2024.3");
    Subject release = require_subject("val@2026.4");
    Fault fault = judge_false_rejection(&release);
    cr_expect_eq(fault.rank, 3);
    expect_contains(fault.title, "the older 2024.3 rejects");
}

Test(versions_disagree, an_own_build_ranks_first_only_against_the_newest_release) {
    require_subject("val@2023.1");
    Subject own = require_subject("val@2026.4");
    TEXT_COPY(own.build.version, "mine");
    cr_expect_eq(judge_false_rejection(&own).rank, 3);
    // Now Debian's is the newest release.
    setenv("SPVHOUND_TOOLS", SOURCE_DIR "/tests/oracles/inputs", 1);
    Fault fault = judge_false_rejection(&own);
    cr_expect_eq(fault.rank, 1);
    expect_contains(fault.title, "the older 2023.1 rejects");
}

Test(versions_disagree, an_extension_or_an_option_ranks_it_down) {
    require_subject("val@2026.2");
    const char *derivative = "%slope = OpDPdx %float %half";
    Judged plain = judge_input("val@2026.4", shader("", derivative, ""), "");
    Judged relaxed = judge_input("val@2026.4", shader("", derivative, ""), "--relax-struct-store");
    Judged extended =
        judge_input("val@2026.4",
                    load_input("tests/harness/suppressions/extension-unknown-to-one-build/"
                               "near-unused-extension.spvasm"),
                    "");
    expect_finding(plain, KIND_VERSIONS_DISAGREE);
    cr_expect_eq(plain.fault.rank, 3);
    cr_expect_str_eq(relaxed.fault.id, plain.fault.id);
    cr_expect_eq(relaxed.fault.rank, RANK_LOWEST);
    cr_expect_eq(extended.fault.rank, RANK_LOWEST);
}

Test(doubts, a_segfault_after_the_optimizer_ran_out_of_ids_is_a_finding) {
    Judged judged =
        judge_input("opt@2026.4", load_input("tests/oracles/inputs/id-bound-segfault.spv"),
                    "--upgrade-memory-model");
    expect_finding(judged, "signal");
    expect_contains(judged.fault.detail, "too few ids");
    cr_expect_eq(judged.fault.rank, 3);
}

static Judged fold_index(const char *flags) {
    return judge_input(
        "opt@2026.4",
        shader("%array = OpTypeArray %float %one %whole = OpTypePointer Function %array\n"
               "%element = OpTypePointer Function %float",
               "%variable = OpVariable %whole Function\n"
               "%index = OpIAdd %int %minus %minus\n"
               "%outside = OpAccessChain %element %variable %index",
               ""),
        flags);
}

Test(invalid_output, passes_that_fold_an_index_to_a_negative_one_are_one_low_finding) {
    Judged simplified = fold_index("--simplify-instructions");
    expect_finding(simplified, KIND_INVALID_OUTPUT);
    cr_expect_eq(simplified.fault.rank, RANK_LOWEST);
    cr_expect_str_eq(fold_index("--ccp").fault.id, simplified.fault.id);
}

// An OpLine names id 1, which in the first module only `first` can define.
static Judged link_pair(const char *first, const char *second) {
    Buffer input = assemble(first), other = assemble(second);
    buffer_append(&input, other.data, other.size);
    buffer_free(&other);
    return judge_input("link@2026.4", input, "--create-library");
}

static Judged link_line_instruction(const char *first) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.3\n; Bound: 9\nOpCapability Shader OpCapability Linkage %s\n"
                  "OpMemoryModel Logical GLSL450",
                  first);
    Judged judged =
        link_pair(buffer_text(&text), "; Version: 1.3\nOpCapability Shader OpCapability Linkage\n"
                                      "OpMemoryModel Logical GLSL450 %file = OpString \"f\"\n"
                                      "OpLine %file 1 1 %bool = OpTypeBool");
    buffer_free(&text);
    return judged;
}

Test(invalid_output, whatever_an_unshifted_line_instruction_names_is_one_finding) {
    Judged set = link_line_instruction("%1 = OpExtInstImport \"GLSL.std.450\"");
    Judged nothing = link_line_instruction("");
    expect_finding(set, KIND_INVALID_OUTPUT);
    cr_expect_str_neq(nothing.fault.title, set.fault.title);
    cr_expect_str_eq(nothing.fault.id, set.fault.id);
}

Test(doubts, what_a_shader_makes_invalid_in_a_linked_kernel_ranks_low) {
#define KERNEL(more)                                                                               \
    "; Version: 1.6\nOpCapability Linkage OpCapability Addresses OpCapability Kernel " more        \
    " OpMemoryModel Physical64 OpenCL"
    Judged judged = link_pair(
        KERNEL("OpCapability Shader"),
        KERNEL("OpCapability CooperativeMatrixKHR OpExtension \"SPV_KHR_cooperative_matrix\""));
    expect_finding(judged, KIND_INVALID_OUTPUT);
    expect_contains(judged.fault.detail, "only some of its modules are shaders");
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
}

Test(invalid_output, linked_stages_that_may_not_share_a_module_rank_low_and_other_faults_do_not) {
#define MESH(vendor)                                                                               \
    "; Version: 1.6\nOpCapability MeshShading" #vendor " OpExtension \"SPV_" #vendor               \
    "_mesh_shader\" OpMemoryModel Logical GLSL450 OpEntryPoint Task" #vendor " %main \"" #vendor   \
    "\" %void = OpTypeVoid %type = OpTypeFunction %void %main = OpFunction %void None %type "      \
    "%entry = OpLabel OpReturn OpFunctionEnd"
    Judged judged = link_pair(MESH(EXT), MESH(NV));
    expect_finding(judged, KIND_INVALID_OUTPUT);
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
    cr_expect_eq(link_line_instruction("").fault.rank, 2);
}

static Judged raise_version(const char *preamble) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.0\n%s %%bool = OpTypeBool %%no = OpConstantFalse %%bool\n"
                  "%%void = OpTypeVoid %%type = OpTypeFunction %%void\n"
                  "%%main = OpFunction %%void None %%type %%entry = OpLabel\n"
                  "%%or = OpLogicalOr %%bool %%no %%no OpReturn OpFunctionEnd",
                  preamble);
    Buffer input = assemble(buffer_text(&text));
    buffer_free(&text);
    return judge_input("opt@2026.4", input, "--amd-ext-to-khr");
}

Test(invalid_output, a_version_past_the_environment_is_one_finding_in_any_environment) {
    Judged vulkan = raise_version(
        "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main \"main\"\n"
        "OpExecutionMode %main LocalSize 1 1 1\n"
        "OpSourceExtension \"spvhound-settings: env=vulkan1.0\"");
    Judged opencl = raise_version(
        "OpCapability Addresses OpCapability Linkage OpCapability Kernel\n"
        "OpMemoryModel Physical64 OpenCL OpSourceExtension \"spvhound-settings: env=opencl2.0\"");
    expect_finding(vulkan, KIND_INVALID_OUTPUT);
    cr_expect_str_neq(opencl.fault.title, vulkan.fault.title);
    cr_expect_str_eq(opencl.fault.id, vulkan.fault.id);
}

static Buffer calling_amd(const char *set, const char *call) {
    return assemble(
        path_format("OpCapability Shader %%set = OpExtInstImport \"SPV_AMD_%s\"\n"
                    "OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %%main \"main\"\n"
                    "%%void = OpTypeVoid %%type = OpTypeFunction %%void %%float = OpTypeFloat 32\n"
                    "%%uint = OpTypeInt 32 0 %%floats = OpTypeVector %%float 3 %%uints = "
                    "OpTypeVector %%uint 4\n"
                    "%%f = OpUndef %%float %%u = OpUndef %%uint %%fs = OpUndef %%floats %%us = "
                    "OpUndef %%uints\n"
                    "%%main = OpFunction %%void None %%type %%entry = OpLabel\n"
                    "%%result = OpExtInst %s OpReturn OpFunctionEnd",
                    set, call)
            .text);
}

Test(invalid_output, a_mistyped_instruction_of_amds_is_doubtful) {
    // The set, a call with the right types, and one with wrong ones.
    static const char *const cases[][3] = {
        {"shader_trinary_minmax", "%float %set FMid3AMD %f %f %f", "%float %set UMid3AMD %f %f %f"},
        {"shader_trinary_minmax", "%uint %set UMin3AMD %u %u %u", "%uint %set UMin3AMD %u %u %f"},
        {"shader_ballot", "%uint %set MbcntAMD %u", "%float %set MbcntAMD %u"},
        {"shader_ballot", "%float %set WriteInvocationAMD %f %f %u",
         "%uint %set WriteInvocationAMD %u %u %f"},
        {"gcn_shader", "%float %set CubeFaceIndexAMD %fs", "%float %set CubeFaceCoordAMD %fs"},
        {"shader_ballot", "%uint %set SwizzleInvocationsAMD %u %us",
         "%uint %set SwizzleInvocationsMaskedAMD %u %us"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t call = 1; call <= 2; call++) {
            Buffer input = calling_amd(cases[i][0], cases[i][call]);
            Module module = {0};
            module_parse(&module, buffer_bytes(&input));
            cr_expect_eq(module_mistypes_amd_instruction(&module), call == 2, "%s", cases[i][call]);
            module_free(&module);
            buffer_free(&input);
        }
    Judged judged =
        judge_input("opt@2026.4", calling_amd(cases[0][0], cases[0][2]), "--amd-ext-to-khr");
    expect_finding(judged, KIND_INVALID_OUTPUT);
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
}
