// What the flags of spirv-cross ask of its GLSL.
#pragma once

#include "oracles/glsl/source.h"

void cross_glsl_request(const Observation *observation, GlslRequest *request);
