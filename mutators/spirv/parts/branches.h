// Builds blocks and branches.
#pragma once

#include "mutators/spirv/builder.h"

// Whether the block at the cursor may be cut in two there. It first moves the cursor up, if it
// lies between instructions that must share a block.
bool cursor_can_split(Builder *builder);
// Starts a block at the cursor. The code before it must have got a terminator.
void build_label(Builder *builder, Id label);
void build_branch(Builder *builder, Id target);
// Call it before cutting the block at the cursor: the phis that name that block as a parent will
// name `last_part`. Returns the block's label.
Id hand_over_successors(Builder *builder, Id last_part);
// A phi that chooses between two values after a new, empty selection at the cursor.
Id build_diamond(Builder *builder, Id type, Id if_true, Id if_false);
