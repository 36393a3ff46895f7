#include "base/text.h"
#include "harness/targets/shared/llvm_causes.h"
#include "harness/targets/shared/suppressions.h"

// With every extension on, the translator writes what the validator does not know in full.
static bool is_ahead_of_validator(const Observation *observation, const char *message) {
    return TEXT_CONTAINS_ANY(message, "Invalid capability operand", "Invalid decoration operand",
                             "Invalid opcode", "Untyped pointers are not supported") ||
           bytes_hold(observation->tool->output, "SPV_INTEL_masked_gather_scatter") ||
           // The extension allows any pointer type there.
           ((text_starts_with(message, "OpLifetime") || strstr(message, "operand P data type")) &&
            bytes_hold(observation->tool->output, "SPV_KHR_untyped_pointers"));
}

static bool is_newer_than_validator(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           is_ahead_of_validator(observation, fault->complaint->message);
}

static const Suppression NEWER_THAN_VALIDATOR = {
    .name = "newer-than-validator",
    .target = "llvm-to-spirv",
    .reason = "The translator writes an extension that the validator does not know in full.",
    .covers = is_newer_than_validator,
};

const Profile llvm_to_spirv_profile = {
    .writes_spirv = true,
    .suppressions = SUPPRESSIONS(&ASSERTION_DECLARES_GAP, &OUTPUT_OVER_LIMIT, &IR_ASKS_FOR_IT,
                                 &NEWER_THAN_VALIDATOR),
    .classify = classify_llvm_fault,
};
