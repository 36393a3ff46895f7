#include "base/text.h"
#include "harness/targets/shared/mlir_causes.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"

static bool is_unhandled_in_mlir(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault->complaint->verdict == VERDICT_BAD_OUTPUT &&
           strstr(fault->complaint->message, "unhandled ");
}

const Suppression UNHANDLED_IN_MLIR = {
    .name = "unhandled-in-mlir",
    .target = "spirv-to-mlir",
    .reason = "The verifier says that MLIR lacks a feature.",
    .covers = is_unhandled_in_mlir,
};

const Profile spirv_to_mlir_profile = {
    .writes_spirv = true,
    .suppressions = SUPPRESSIONS(&ASSERTION_DECLARES_GAP, &REFUSAL_DECLARES_GAP, &UNHANDLED_IN_MLIR,
                                 &MODULE_ASKS_FOR_IT, &OUTPUT_OVER_LIMIT),
    .doubt = doubt_about_module,
    .classify = classify_mlir_fault,
};
