// Gives a module the debug information that a front end would write for it.
#pragma once

#include "mutators/spirv/builder.h"

// False if it has some already, or no function.
bool debug_info_add(Builder *builder);
