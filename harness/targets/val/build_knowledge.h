// What a build of SPIRV-Tools knows, read from its library: a name says nothing about age.
#pragma once

#include "oracles/observation.h"

// Whether the module names an extension or an instruction set that just one of the two knows.
bool builds_differ_in_features(ReferenceTool *left, ReferenceTool *right, const Module *module);
// Whether the words in which `older` gave this message are gone from `newer`.
bool build_dropped_wording(ReferenceTool *newer, ReferenceTool *older, const char *message);
