// The shader stages of GLSL, by the names that glslang and SPIRV-Cross give them.
#pragma once

#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t execution_model;
} GlslStage;

// In the order of glslang's own enumeration.
extern const GlslStage GLSL_STAGES[];

// Both return NULL for a stage that GLSL lacks.
const GlslStage *glsl_stage_named(const char *name);
const GlslStage *glsl_stage_of(uint32_t execution_model);
