#include "harness/targets/mesa/mesa.h"
#include "harness/targets/mesa/shim.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"

#include <fnmatch.h>

// No stock program runs a bare module, so a report says which calls of Vulkan show the fault.
static void describe_calls(const Observation *observation, Fault *fault) {
    const char *stage = observation->tool->stage;
    const char *calls =
        fault->miscompilation || text_equal(stage, STAGE_RUNNING)
            ? "a dispatch of one workgroup. Each buffer is bound with its exact size and filled as "
              "`spvhound run` fills it, and each image is a null descriptor"
        : text_equal(stage, STAGE_GENERATING)
            ? "any dispatch of the pipeline, even one of no workgroups"
        : text_equal(stage, STAGE_COMPILING) ? "only the creation of a pipeline from the module"
                                             : NULL;
    size_t length = strlen(fault->detail);
    if (calls)
        (void)snprintf(fault->detail + length, sizeof fault->detail - length,
                       "\nTo see it in a Vulkan program takes %s.", calls);
}

// LLVM's passes take quadratic time and worse on the code for a large shader, in many places.
static bool is_slow_in_llvm(const Outcome *tool) {
    // On a very busy machine the clock ends such a run before its CPU limit, and leaves no stack.
    bool is_in_llvm = !tool->frame_count && text_equal(tool->stage, STAGE_GENERATING);
    for (size_t i = 0; i < tool->frame_count && !tool->frames[i].own; i++)
        is_in_llvm = is_in_llvm || text_starts_with(tool->frames[i].module, "libLLVM");
    return verdict_is_exhaustion(tool->verdict) && is_in_llvm;
}

// Loads, access chains and atomics each have their own words for it.
static bool is_about_undefined_pointer(const char *message) {
    return fnmatch("*expected 'pointer'* but got 'undef'*", message, 0) == 0 ||
           strstr(message, "value_type == vtn_value_type_pointer");
}

static void classify(const Observation *observation, Fault *fault) {
    const Outcome *tool = observation->tool;
    if (is_slow_in_llvm(tool)) {
        TEXT_COPY(fault->signature, "LLVM");
        TEXT_COPY(fault->title, "LLVM needs much time or memory for the shader's machine code");
        fault->rank = RANK_LOWEST;
    } else if (tool->verdict == VERDICT_SIGNAL && !tool->frame_count &&
               text_equal(tool->stage, STAGE_RUNNING)) {
        // It has no unwind tables. The signature is the signal alone.
        TEXT_FORMAT(fault->title, "%s in the shader's machine code", fault->signature);
    } else if (fault_is(fault, KIND_INTERNAL_ERROR) && is_about_undefined_pointer(tool->message)) {
        TEXT_COPY(fault->signature, "an undefined pointer");
    }
    describe_calls(observation, fault);
}

const Profile mesa_profile = {
    .is_driver = true,
    .refuses_by_exception = true,
    .suppressions = SUPPRESSIONS(&BREAKS_UNCHECKED_RULE),
    .doubt = doubt_about_module,
    .classify = classify,
};
