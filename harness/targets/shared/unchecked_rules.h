// Rules of SPIR-V and its extensions on which the tools that read it rely, and which neither the
// validator nor the checker has.
#pragma once

#include "spirv/module.h"

// The first that the module breaks, as a clause for Profile.doubt, or NULL.
const char *unchecked_rule_broken(const Module *module);
