#include "harness/targets/opt/wrong_code_causes.h"

#include "base/memory.h"
#include "base/text.h"

#include "oracles/wrong_code/operation.h"
#include <fnmatch.h>

// The first row whose patterns both match gives the signature. An empty operation is kept.
static const struct {
    const char *passes, *operations;
    const char *pass, *operation;
} SHARED_CODE[] = {
    // These two make a folder of their own, which lacks the rules for constants.
    {"--@(amd-ext-to-khr|interpolate-fixup)", "Op@(IAdd|ISub|IMul|[SU]Div|[SU]Mod|SRem)",
     "a folder without constant rules", "integer arithmetic"},
    // The others call the common one.
    {"--@(ccp|fold-spec-const-op-composite|simplify-instructions)", "[SU]@(Min|Max|Clamp)",
     "the instruction folder", "integer minimum, maximum or clamp"},
    {"--@(ccp|fold-spec-const-op-composite|simplify-instructions)",
     "!(OpLoad|" OPERATION_CONTROL_FLOW "|" OPERATION_MEMORY ")", "the instruction folder", ""},
};

void opt_merge_wrong_code(Fault *fault, const char *pass) {
    const char *operation = fault->operation;
    for (size_t i = 0; i < COUNT_OF(SHARED_CODE); i++) {
        if (fnmatch(SHARED_CODE[i].passes, pass, FNM_EXTMATCH) != 0 ||
            fnmatch(SHARED_CODE[i].operations, operation, FNM_EXTMATCH) != 0)
            continue;
        pass = SHARED_CODE[i].pass;
        operation = *SHARED_CODE[i].operation ? SHARED_CODE[i].operation : operation;
        break;
    }
    TEXT_FORMAT(fault->signature, "%s: %s", pass, operation);
}
