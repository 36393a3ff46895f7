// Finds the SPIR-V assembly in the strings of a C++ test, such as those of SPIRV-Tools.
//
// It follows literals through "+", "<<", variables and the file's own helper functions. It knows
// nothing of scopes, branches or loops, and takes any other expression as empty, so some of what it
// finds does not assemble.
#pragma once

#include "campaign/seeds/test_part.h"

// Adds each string that has an OpMemoryModel, and is not merely a piece of a longer one.
void cpp_find_modules(const char *source, TestPartList *parts);
