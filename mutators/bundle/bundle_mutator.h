// Mutates and shrinks a bundle of modules, and makes bundles of single modules.
#pragma once

#include "mutators/mutator.h"

// It owns `module_mutator`, whose mutations it applies to one module at a time.
Mutator *bundle_mutator_create(Mutator *module_mutator);
