// Lavapipe as the subject.
#include "tests/oracles/driver/fixture.h"

#include "base/memory.h"
#include "harness/targets/mesa/shim.h"
#include <string.h>

#define COPY "%x = OpLoad %uint %in OpStore %out %x"

static const RunResult *observe(Observer *observer, Buffer *module) {
    const RunResult *result = observer_run(observer, buffer_bytes(module), RUN_FULL);
    cr_assert_str_eq(result->problem.text, "");
    return result;
}

Test(target, what_vulkan_or_the_device_does_not_allow_never_reaches_the_compiler) {
    static const struct {
        const char *preamble, *declarations;
        Verdict verdict;
        const char *message;
    } rows[] = {
        {"", "", VERDICT_ACCEPTED, ""},
        {"OpCapability Linkage", "", VERDICT_GATED, "Linkage"},
        {"OpCapability TransformFeedback", "", VERDICT_UNSUPPORTED, "TransformFeedback"},
        {"OpExtension \"SPV_AMD_gcn_shader\"", "", VERDICT_UNSUPPORTED, "SPV_AMD_gcn_shader"},
        {"%set = OpExtInstImport \"OpenCL.DebugInfo.100\"", "", VERDICT_UNSUPPORTED, "OpenCL"},
        {"", "%image = OpTypeImage %float 2D 0 1 1 1 Unknown", VERDICT_ACCEPTED, ""},
        {"", "%image = OpTypeImage %float 3D 0 0 1 1 Unknown", VERDICT_UNSUPPORTED, "no image"},
        {"", "%image = OpTypeImage %float 3D 0 1 0 1 Unknown", VERDICT_UNSUPPORTED, "no image"},
        {"",
         "%many = OpConstant %uint 100000 %array = OpTypeArray %uint %many\n"
         "%to_array = OpTypePointer Workgroup %array %shared = OpVariable %to_array Workgroup",
         VERDICT_UNSUPPORTED, "maxComputeSharedMemorySize"},
    };
    static const char *const builds[] = {"mesa@22.3", "mesa@26.2"};
    for (size_t build = 0; build < COUNT_OF(builds); build++) {
        Subject subject = require_subject(builds[build]);
        Observer *observer = open_observer(&subject);
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            Buffer module = compute_shader(rows[i].preamble, rows[i].declarations, COPY);
            const RunResult *result = observe(observer, &module);
            const Outcome *tool = result->observation.tool;
            cr_expect_eq(tool->verdict, rows[i].verdict, "row %zu: %s", i, tool->message);
            cr_expect(strstr(tool->message, rows[i].message), "row %zu: %s", i, tool->message);
            cr_expect_eq(result->comparison.has_verdict, rows[i].verdict == VERDICT_ACCEPTED);
            cr_expect_eq(result->faults.count, 0);
            buffer_free(&module);
        }
        observer_close(observer);
    }
}

Test(target, a_shader_that_never_ends_is_compiled_but_not_run) {
    Subject subject = require_subject("mesa");
    Observer *observer = open_observer(&subject);
    Buffer module = compute_shader("", "",
                                   "OpBranch %head %head = OpLabel OpStore %out %zero Volatile\n"
                                   "OpLoopMerge %exit %head None OpBranch %head %exit = OpLabel");
    const RunResult *result = observe(observer, &module);
    cr_expect_eq(result->observation.tool->verdict, VERDICT_ACCEPTED);
    cr_expect(strstr(result->comparison.obstacle, "step-limit"), "%s", result->comparison.obstacle);
    buffer_free(&module);
    observer_close(observer);
}

static Fault judge_hang(const Frame *frames, size_t count) {
    Outcome hang = OUTCOME_ACCEPTED;
    hang.verdict = VERDICT_TIMEOUT;
    hang.stage = STAGE_GENERATING;
    hang.frames = frames;
    hang.frame_count = count;
    Module module = {0};
    return judge_observation((Observation){.target = "mesa",
                                           .cares = CARES_VALID_ONLY,
                                           .tool = &hang,
                                           .input_validity = VALIDITY_VALID,
                                           .module = &module});
}

Test(target, timeouts_inside_llvm_are_one_finding_of_the_lowest_rank) {
    const Frame frames[] = {{"libLLVM-15.so.1", .function = "llvm::PassManager::run"},
                            {"libvulkan_lvp.so", "gallivm_compile_module", .own = true},
                            {"libLLVM.so.22.1", .function = "llvm::MCJIT::emitObject"},
                            {"libvulkan_lvp.so", "gallivm_jit_function", .own = true}};
    Fault in_passes = judge_hang(frames, 2), in_backend = judge_hang(frames + 2, 2);
    cr_expect_eq(in_passes.rank, RANK_LOWEST);
    cr_expect_str_eq(in_passes.id, in_backend.id);
    cr_expect_str_eq(in_passes.id, judge_hang(NULL, 0).id);
    cr_expect_eq(judge_hang(frames + 1, 1).rank, 2);
}

Test(target, an_undefined_pointer_is_one_finding_whatever_instruction_takes_it) {
    static const char *const bodies[] = {"%x = OpAtomicIAdd %uint %nowhere %device %zero %zero",
                                         "%chain = OpAccessChain %to_uint %nowhere"};
    Subject subject = require_subject("mesa@26.2");
    Observer *observer = open_observer(&subject);
    Fault faults[COUNT_OF(bodies)];
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Buffer module = compute_shader(
            "", "%device = OpConstant %uint 1 %nowhere = OpUndef %to_uint", bodies[i]);
        faults[i] = first_fault(observe(observer, &module));
        cr_expect_str_eq(faults[i].kind, KIND_INTERNAL_ERROR);
        buffer_free(&module);
    }
    cr_expect_str_neq(faults[0].title, faults[1].title);
    cr_expect_str_eq(faults[0].id, faults[1].id);
    observer_close(observer);
}
