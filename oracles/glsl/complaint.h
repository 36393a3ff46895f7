// glslang's first error about a text, taken apart.
#pragma once

#include "oracles/glsl/source.h"

// Every text lives in the observation's arena, and may be "".
typedef struct {
    const char *message; // the whole line of the log
    const char *token;
    const char *reason;
    const char *extension;     // the first that the compiler would take as a cure
    const char *line;          // of the GLSL
    unsigned long line_number; // 0 if there is none
    const char *place;         // such as "a function"
} GlslComplaint;

GlslComplaint glsl_complaint(const Observation *observation, const GlslSource *source,
                             const Outcome *refusal);
bool glsl_complaint_is_about_types(const GlslComplaint *complaint);
// Whether it quotes two types, and both are integers.
bool glsl_complaint_is_about_integers(const Observation *observation,
                                      const GlslComplaint *complaint);
// Without names, numbers or exact types: for signatures.
const char *glsl_complaint_shape(const Observation *observation, const GlslComplaint *complaint);
