#include "base/text.h"
#include "harness/targets/shared/suppressions.h"
#include "oracles/message.h"

static bool is_in_copying_pass(const Outcome *outcome) {
    for (size_t index = 0; index < outcome->frame_count; index++) {
        const char *function = outcome->frames[index].function;
        if (function &&
            TEXT_CONTAINS_ANY(function, "LoopUnroller", "LoopPeeling", "ScalarReplacement"))
            return true;
    }
    return false;
}

static bool is_out_of_ids(const Observation *observation, const Fault *fault) {
    (void)fault;
    const Outcome *tool = observation->tool;
    return tool->verdict != VERDICT_ACCEPTED && tool->verdict != VERDICT_SIGNAL &&
           (strstr(tool->message, "ID overflow") || strstr(tool->log, "ID overflow"));
}

static const Suppression OUT_OF_IDS = {
    .name = "out-of-ids",
    .target = "opt",
    .reason = "The optimizer ran out of ids, and said so.",
    .covers = is_out_of_ids,
};

static bool is_work_as_large_as_asked(const Observation *observation, const Fault *fault) {
    (void)fault;
    return verdict_is_exhaustion(observation->tool->verdict) &&
           is_in_copying_pass(observation->tool);
}

static const Suppression WORK_AS_LARGE_AS_ASKED = {
    .name = "work-as-large-as-asked",
    .target = "opt",
    .reason = "Unrolling, peeling or splitting takes time and memory in proportion to a number in "
              "the module.",
    .covers = is_work_as_large_as_asked,
};

static bool is_output_over_limit(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           TEXT_CONTAINS_ANY(fault->complaint->message, "Invalid SPIR-V binary version",
                             "max id bound");
}

const Suppression OUTPUT_OVER_LIMIT = {
    .name = "output-over-limit",
    .target = "opt",
    .reason = "The output passes a limit of the environment.",
    .covers = is_output_over_limit,
};

static bool is_negative_index_folded(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           TEXT_CONTAINS_ANY(fault->complaint->message, "may not have a negative value");
}

static const Suppression NEGATIVE_INDEX_FOLDED = {
    .name = "negative-index-folded",
    .target = "opt",
    .reason = "Folding only made visible an index that was already out of bounds.",
    .covers = is_negative_index_folded,
};

static bool is_default_values_frozen(const Observation *observation, const Fault *fault) {
    (void)observation;
    return text_equal(fault->culprit, "--freeze-spec-const");
}

static const Suppression DEFAULT_VALUES_FROZEN = {
    .name = "default-values-frozen",
    .target = "opt",
    .reason = "The default values of specialization constants need not suit each other.",
    .covers = is_default_values_frozen,
};

static const char *cause_in_any_pass(const Observation *observation, const char *message) {
    if (bytes_hold(observation->input, "NonSemantic.Shader.DebugInfo") &&
        TEXT_CONTAINS_ANY(message, "DebugNoLine", "All OpVariable instructions"))
        return "the writer puts DebugNoLine where only OpNoLine may stand";
    // It may reach a load through OpPhi or OpSelect, but not directly.
    if (strstr(message, "is not a logical pointer"))
        return "a null or undefined pointer is forwarded";
    return NULL;
}

// Some flags only configure the pass of another.
static const char *pass_behind(const char *flag) {
    if (text_starts_with(flag, "--descriptor-"))
        return "--descriptor-scalar-replacement";
    return text_equal(flag, "--loop-unroll-partial") ? "--loop-unroll" : flag;
}

static void classify(const Observation *observation, Fault *fault) {
    if (!fault_is(fault, KIND_INVALID_OUTPUT))
        return;
    char gist[MESSAGE_LINE_SIZE];
    const char *cause = cause_in_any_pass(observation, fault->complaint->message);
    if (cause)
        TEXT_COPY(fault->signature, cause);
    else
        TEXT_FORMAT(fault->signature, "%s: %s", pass_behind(fault->culprit),
                    message_gist(fault->complaint->message, gist));
}

const Profile opt_profile = {
    .writes_spirv = true,
    .suppressions =
        SUPPRESSIONS(&EXTENSION_UNKNOWN_TO_ONE_BUILD, &ASSERTION_DECLARES_GAP,
                     &REFUSAL_DECLARES_GAP, &OUT_OF_IDS, &WORK_AS_LARGE_AS_ASKED,
                     &OUTPUT_OVER_LIMIT, &NEGATIVE_INDEX_FOLDED, &DEFAULT_VALUES_FROZEN),
    .classify = classify,
};
