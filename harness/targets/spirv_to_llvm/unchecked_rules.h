// Rules of SPIR-V on which the translator relies, and which neither the validator nor the checker
// has.
#pragma once

#include "spirv/module.h"

// The first that the module breaks, as a clause for Profile.doubt, or NULL.
const char *unchecked_rule_broken(const Module *module);
