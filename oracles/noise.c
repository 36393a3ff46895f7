#include "oracles/noise.h"

#include "base/text.h"

#include <string.h>

#define CONTAINS_ANY(text, ...) text_contains_any((text), (const char *const[]){__VA_ARGS__, NULL})

static bool is_in_copying_pass(const Outcome *outcome) {
    for (size_t index = 0; index < outcome->frame_count; index++) {
        const char *function = outcome->frames[index].function;
        if (function && CONTAINS_ANY(function, "LoopUnroller", "LoopPeeling", "ScalarReplacement"))
            return true;
    }
    return false;
}

bool noise_is_exhaustion(const Observation *observation) {
    const Outcome *tool = observation->tool;
    if (tool->verdict == VERDICT_ACCEPTED || !text_equal(observation->target, "opt"))
        return false;
    if (strstr(tool->message, "ID overflow") || strstr(tool->log, "ID overflow"))
        return true;
    return (tool->verdict == VERDICT_TIMEOUT || tool->verdict == VERDICT_OUT_OF_MEMORY) &&
           is_in_copying_pass(tool);
}

bool noise_relaxes_typing(const char *flags) {
    return CONTAINS_ANY(flags, "--before-hlsl-legalization", "--relax-logical-pointer");
}

bool noise_is_unknown_word(const char *message) {
    return text_starts_with(message, "Invalid ") &&
           CONTAINS_ANY(message, "Invalid opcode", " operand: ", "Invalid extended instruction",
                        "Invalid OpSpecConstantOp opcode", "Invalid instruction word count");
}

bool noise_is_lifted_rule(const char *message) {
    return CONTAINS_ANY(message, "expected no more operands");
}

bool noise_is_expected_output(const Observation *observation, const char *message) {
    if (strstr(message, "Invalid SPIR-V binary version") || strstr(message, "max id bound"))
        return true;
    return text_equal(observation->target, "link") && strstr(message, "No OpEntryPoint");
}

bool noise_leaves_refusal(const char *message) {
    return CONTAINS_ANY(message, "Invalid", "invalid", "malformed", "Bad cast", "nullptr") &&
           !noise_is_unknown_word(message) && !CONTAINS_ANY(message, "support", "implement");
}
