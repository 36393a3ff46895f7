#include "harness/targets/shared/mlir_causes.h"

#include "base/text.h"
#include "harness/targets/shim_parts/mlir_tools.h"

bool mlir_complaint_shows_signedness(const char *message) {
    return TEXT_CONTAINS_ANY(message, "got 'si", "got 'ui", "xsi", "xui");
}

static const char *cause_in_mlir(const char *stage, const char *message) {
    if (text_equal(stage, MLIR_STAGE_CONVERT))
        return mlir_complaint_shows_signedness(message) || strstr(message, "for bb argument")
                   ? "integers keep their signedness in the LLVM dialect"
                   : NULL;
    if (text_equal(stage, MLIR_STAGE_DESERIALIZE))
        return TEXT_CONTAINS_ANY(message, "must be Int32", "same type")
                   ? "the SPIR-V dialect wants equal types where SPIR-V does not"
                   : NULL;
    if (text_equal(stage, MLIR_STAGE_TRANSLATE))
        return TEXT_CONTAINS_ANY(message, "unsized", "must be sized", "scalable")
                   ? "the LLVM dialect lets a scalable vector into an aggregate"
                   : NULL;
    return NULL;
}

void classify_mlir_fault(const Observation *observation, Fault *fault) {
    (void)observation;
    if (fault->complaint->verdict != VERDICT_BAD_OUTPUT)
        return;
    const char *cause = cause_in_mlir(fault->culprit, fault->complaint->message);
    if (cause)
        TEXT_COPY(fault->signature, cause);
    // The LLVM dialect leaves many checks to LLVM's verifier, which the stock tool runs.
    if (text_equal(fault->culprit, MLIR_STAGE_TRANSLATE))
        fault->rank = 3;
}
