// GLSL that means the same, and in which a compiler can fold no constant expression.
#pragma once

#include "oracles/glsl/source.h"

// It may not compile, since sizes and some arguments must be constants.
GlslSource glsl_unfolded(const Observation *observation, GlslSource source);
