// GLSL that does not compile, or computes otherwise, through no fault of SPIRV-Cross.
#pragma once

#include "oracles/profile.h"

extern const Suppression NO_SUCH_GLSL, OUTPUT_DECLARES_GAP, OPENGL_FLAG_FOR_VULKAN,
    OVER_RESOURCE_LIMIT, CONSTANT_INDEX_OUT_OF_RANGE, PAST_GLSL, PAST_CHOSEN_GLSL, UNUSED_DISTANCE;
