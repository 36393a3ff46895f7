#include "base/text.h"
#include "harness/targets/opt/suppressions.h"
#include "oracles/message.h"

// Upstream hardens its passes against this one by one, but its own fuzzers stop at it.
static const char *doubt(const Observation *observation) {
    return strstr(observation->tool->log, "ID overflow")
               ? "it leaves the optimizer too few ids, as the optimizer said"
               : NULL;
}

static bool is_negative_index(const char *message) {
    return strstr(message, "may not have a negative value") != NULL;
}

static const char *cause_in_any_pass(const Observation *observation, const char *message) {
    if (bytes_hold(observation->input, "NonSemantic.Shader.DebugInfo") &&
        TEXT_CONTAINS_ANY(message, "DebugNoLine", "All OpVariable instructions"))
        return "the writer puts DebugNoLine where only OpNoLine may stand";
    // It may reach a load through OpPhi or OpSelect, but not directly.
    if (strstr(message, "is not a logical pointer"))
        return "a null or undefined pointer is forwarded";
    if (is_negative_index(message))
        return "an index is folded to a negative constant";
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
    // The access was out of bounds already, though the module may never have made it.
    if (is_negative_index(fault->complaint->message))
        fault->rank = RANK_LOWEST;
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
    .suppressions = OPT_SUPPRESSIONS,
    .doubt = doubt,
    .classify = classify,
};
