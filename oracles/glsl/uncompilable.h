// Valid in, and out comes GLSL that does not compile.
#pragma once

#include "oracles/fault.h"
#include "oracles/glsl/complaint.h"

typedef struct {
    GlslSource source; // the text whose lines the complaint counts
    const Outcome *refusal;
    GlslComplaint complaint;
    const char *cause; // NULL if only the complaint is known
} UncompilableGlsl;

UncompilableGlsl uncompilable_glsl_examine(const Observation *observation, GlslSource source,
                                           const Outcome *refusal);
void uncompilable_glsl_describe(const Observation *observation, const UncompilableGlsl *glsl,
                                Fault *fault);
// For suppressions. NULL if the fault is of another kind.
const UncompilableGlsl *uncompilable_glsl_of(const Fault *fault);
