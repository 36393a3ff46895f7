// What a shader for Vulkan may have, and no version of GLSL can express.
#pragma once

#include "spirv/module.h"

bool module_is_past_glsl(const Module *module, const Instruction *entry_point);
