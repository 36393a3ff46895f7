#include "harness/targets/shared/mlir_causes.h"

#include "base/text.h"
#include "harness/targets/shim_parts/mlir_tools.h"

#include <fnmatch.h>

bool mlir_complaint_shows_signedness(const char *message) {
    return TEXT_CONTAINS_ANY(message, "got 'si", "got 'ui", "xsi", "xui");
}

// The passes for scf and tensor hold the patterns of several others.
static const char *cause_in_conversion_to_spirv(const char *message) {
    if (text_starts_with(message, "'spirv.Atomic") && strstr(message, "matches pointee type"))
        return "an atomic operation keeps its type in a buffer whose elements were widened";
    if (strstr(message, "Convert' op") && strstr(message, "but got 'i1'"))
        return "a cast between an index and i1 becomes an integer conversion";
    if (text_starts_with(message, "'spirv.Store' op mismatch"))
        return "a stored value keeps its type in a buffer whose elements were converted";
    if (TEXT_CONTAINS_ANY(message, "'func.call' op", "'func.return' op"))
        return "a function is converted without its calls or returns";
    if (strstr(message, "for bb argument"))
        return "a block's arguments are converted without the branches to it";
    return NULL;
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
    if (text_equal(stage, MLIR_STAGE_PRINT))
        return TEXT_CONTAINS_ANY(message, "in pretty dialect name", "unexpected character")
                   ? "a struct's name is printed without quotes"
                   : NULL;
    // Each use of such a result draws a complaint of its own.
    if (text_equal(stage, MLIR_STAGE_TRANSLATE))
        return strstr(message, "void <badref>")
                   ? "the LLVM dialect gives a result to an intrinsic that has none"
                   : NULL;
    if (text_ends_with(stage, "-to-spirv"))
        return cause_in_conversion_to_spirv(message);
    // Every pass that applies patterns greedily folds as well.
    return text_starts_with(message, "'spirv.SpecConstantOperation' op expected exactly")
               ? "folding takes the operation out of a specialization constant"
               : NULL;
}

void classify_mlir_fault(const Observation *observation, Fault *fault) {
    (void)observation;
    // The id then stands for anything, and the validator has a complaint for each.
    if (fault->complaint->verdict == VERDICT_REJECTED &&
        fnmatch("*OpCopyMemory *MakePointer*", fault->complaint->message, 0) == 0)
        TEXT_COPY(fault->signature, "the scope of a copy keeps its old id");
    if (fault->complaint->verdict != VERDICT_BAD_OUTPUT)
        return;
    const char *cause = cause_in_mlir(fault->culprit, fault->complaint->message);
    if (cause)
        TEXT_COPY(fault->signature, cause);
    // The input's index was out of range already, and a pass has only made it a literal.
    if (text_starts_with(fault->complaint->message, "index ") &&
        strstr(fault->complaint->message, " out of bounds for "))
        fault->rank = RANK_LOWEST;
    // The LLVM dialect leaves many checks to LLVM's verifier, which the stock tool runs.
    if (text_equal(fault->culprit, MLIR_STAGE_TRANSLATE))
        fault->rank = 3;
}
