// The run-time rules on an entry point's stage, and on its inputs and outputs.
#pragma once

#include "harness/targets/shim_parts/vulkan/features.h"
#include "spirv/module.h"

// Zero for a stage that the pipelines do not have.
VkShaderStageFlagBits stage_of_model(uint32_t model);

// `sizes` is from sizes_measure(). Fails, and says why, if a rule is broken.
bool interface_is_allowed(const Features *features, const Module *module, const IdMap *sizes,
                          const Instruction *entry, Error *error);
