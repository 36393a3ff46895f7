// What front ends add to a whole module beside its code. Each is false if it has nothing to add.
#pragma once

#include "mutators/spirv/builder.h"

// Describes a module's functions, scopes and variables in one of the two sets for debuggers.
bool debug_info_add(Builder *builder);
// OpName and OpMemberName.
bool names_add(Builder *builder);
// OpLine, with the source that it refers to.
bool lines_add(Builder *builder);
// One decoration, such as RelaxedPrecision, on many of the ids that can have it.
bool qualifiers_add(Builder *builder);
