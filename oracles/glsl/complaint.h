// glslang's first error about a text, taken apart.
#pragma once

#include "oracles/glsl/source.h"

// Every text lives in the observation's arena, and may be "".
typedef struct {
    const char *message; // the whole line of the log
    const char *token;
    const char *reason;
    const char *line;  // of the GLSL
    const char *place; // such as "a function"
} GlslComplaint;

GlslComplaint glsl_complaint(const Observation *observation, const GlslSource *source,
                             const Outcome *refusal);
// Without names, numbers or exact types: for titles.
const char *glsl_complaint_headline(const Observation *observation, const GlslComplaint *complaint);
// The same with a function's family in place of its name: for signatures.
const char *glsl_complaint_shape(const Observation *observation, const GlslComplaint *complaint);
