// Valid in, and out comes GLSL that compiles to a module with other results.
#pragma once

#include "oracles/glsl/source.h"
#include "oracles/wrong_code/miscompilation.h"

// What the GLSL computes once the compiler cannot fold its constants.
typedef enum { UNFOLDED_UNKNOWN, UNFOLDED_RIGHT, UNFOLDED_WRONG } UnfoldedResult;

typedef struct {
    Miscompilation *miscompilation; // NULL if there is none
    GlslSource source;              // as it was compiled
    const char *operation;
    UnfoldedResult unfolded;
} WrongGlsl;

// Whether the input has results that the GLSL must have too. If not, the observation notes why.
bool glsl_is_comparable(const Observation *observation, const GlslSource *source);
// `compilation` has accepted the source, which is comparable.
WrongGlsl wrong_glsl_find(const Observation *observation, GlslSource source,
                          const Outcome *compilation);
void wrong_glsl_describe(const Observation *observation, const WrongGlsl *glsl, Fault *fault);
