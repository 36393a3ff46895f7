#include "base/text.h"
#include "harness/targets/shared/mlir_causes.h"
#include "harness/targets/shared/suppressions.h"
#include "harness/targets/shim_parts/mlir_tools.h"

static bool names_intrinsic(const Observation *observation) {
    return bytes_hold(observation->input, "@llvm.");
}

static bool is_intrinsic_name_misused(const Observation *observation, const Fault *fault) {
    const char *message = fault->complaint->message;
    // The verifier's first sentence decides, since it goes on to the module's other faults.
    Bytes sentence = {(const uint8_t *)message, strcspn(message, "\n")};
    return fault_is(fault, KIND_INVALID_OUTPUT) && names_intrinsic(observation) &&
           (bytes_hold(sentence, "intrinsic") || bytes_hold(sentence, "Intrinsic"));
}

static const Suppression INTRINSIC_NAME_MISUSED = {
    .name = "intrinsic-name-misused",
    .target = "mlir-to-llvm",
    .reason = "The input gives a symbol of its own a name that LLVM reserves for an intrinsic.",
    .covers = is_intrinsic_name_misused,
};

static const char *doubt(const Observation *observation) {
    // Only the lowering of the spirv dialect declares SPIR-V's builtins.
    bool names_builtin =
        strstr(observation->flags, MLIR_CONVERT_FLAG) && bytes_hold(observation->input, "__spirv_");
    return names_intrinsic(observation) || names_builtin ? "a symbol has a reserved name" : NULL;
}

const Profile mlir_to_llvm_profile = {
    .suppressions = SUPPRESSIONS(&INTRINSIC_NAME_MISUSED, &ASSERTION_DECLARES_GAP),
    .doubt = doubt,
    .classify = classify_mlir_fault,
};
