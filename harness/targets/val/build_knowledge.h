// What a build of SPIRV-Tools knows, read from its library: a name says nothing about age.
#pragma once

#include "oracles/observation.h"

// Renames the extensions and instruction sets that just one of the two knows, so that neither
// does. Returns whether the module has any.
bool rename_unshared_extensions(ReferenceTool *left, ReferenceTool *right, Module *module);
