// The shader stages of GLSL, by the names that glslang and SPIRV-Cross give them.
#pragma once

#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t execution_model;
    unsigned first_version, first_es_version; // that glslang takes, if need be with an extension
} GlslStage;

// In the order of glslang's own enumeration.
extern const GlslStage GLSL_STAGES[];

// Both return NULL for a stage that GLSL lacks.
const GlslStage *glsl_stage_named(const char *name);
const GlslStage *glsl_stage_of(uint32_t execution_model);
