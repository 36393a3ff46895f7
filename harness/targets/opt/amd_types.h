// The types of AMD's extended instructions, which the validator does not check.
#pragma once

#include "spirv/module.h"

bool module_mistypes_amd_instruction(const Module *module);
