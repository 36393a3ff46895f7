// Vulkan's run-time rules: those that depend on the device, which the validator cannot check.
#pragma once

#include "harness/targets/shim_parts/vulkan/features.h"
#include "spirv/interpreter/interpreter.h"

// Fails, and says why, if a program may not give the device this module, which the interpreter has
// loaded too.
bool rules_allow_module(const Features *features, Module *module, const Interpreter *interpreter,
                        Error *error);
