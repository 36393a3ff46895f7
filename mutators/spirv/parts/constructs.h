// Builds structured control flow around the code at the cursor.
#pragma once

#include "mutators/spirv/builder.h"

// Each is false if the block cannot be cut there, and leaves the cursor in the merge block.
bool build_selection(Builder *builder);
bool build_switch(Builder *builder);
bool build_loop(Builder *builder);
// One of them, at a new cursor.
bool build_random_construct(Builder *builder);
// A terminator that leaves the function.
void build_early_exit(Builder *builder);
