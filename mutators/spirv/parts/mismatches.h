// Types, values and ids that do not fit where they are put.
#pragma once

#include "mutators/spirv/builder.h"

// A type that differs from `type` in one respect: its scalar kind, width, signedness or vector
// size, or in being a pointer, struct, array or matrix.
Id mismatched_type(Builder *builder, Id type);
// A value of such a type, at the cursor.
Id mismatched_value(Builder *builder, Id type);
// An id that has no type: a type, label, import, string or decoration group.
Id mismatched_typeless_id(Builder *builder);
// An id of any class: one of those, a function, a void result, a constant or a variable.
Id mismatched_id(Builder *builder);
// An id that nothing defines, within the bound or past it.
Id mismatched_undefined_id(Builder *builder);
// A word near `word`, or at a limit, but never `word` itself.
uint32_t mismatched_word(Random *random, uint32_t word);
