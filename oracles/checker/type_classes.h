// The classes of type that the specification asks of a result or an operand. Each has a letter.
#pragma once

#include "spirv/module.h"

// Completes "must be ...".
const char *type_class_noun(char letter);
// `type` must be a core type. Where a part of it is none, the answer is yes.
bool type_class_holds(char letter, const Module *module, Id type);
