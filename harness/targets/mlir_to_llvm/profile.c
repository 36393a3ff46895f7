#include "harness/targets/shared/mlir_causes.h"
#include "harness/targets/shared/suppressions.h"

static const char *doubt(const Observation *observation) {
    return bytes_hold(observation->input, "@llvm.") || bytes_hold(observation->input, "__spirv_")
               ? "a symbol has a reserved name"
               : NULL;
}

const Profile mlir_to_llvm_profile = {
    .suppressions = SUPPRESSIONS(&ASSERTION_DECLARES_GAP),
    .doubt = doubt,
    .classify = classify_mlir_fault,
};
