// The stages that each back end of SPIRV-Cross has.
#pragma once

#include "spirv/module.h"

// Whether the back end that the flags select lacks the stage of the entry point that they select.
// False for a build whose source has not been read.
bool cross_build_lacks_stage(const char *build, const char *flags, const Module *module);
