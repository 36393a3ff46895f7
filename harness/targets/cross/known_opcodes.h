// The instructions that a build of SPIRV-Cross has. Its library holds no grammar to ask.
#pragma once

#include "spirv/module.h"

#define CROSS_DESCRIBED_BUILD "1.3.239"

// Whether an extension gives the module a declaration or an annotation.
bool module_has_extension_outside_functions(const Module *module);
// False for a build of which nothing is known.
bool cross_build_lacks_instruction(const char *build, const Module *module);
