// Builds valid access chains of every form.
#pragma once

#include "mutators/spirv/builder.h"
#include "mutators/spirv/indexing.h"
#include "spirv/pointers.h"

typedef bool (*ChainFilter)(const ChainLayout *layout);

// The opcode of a random access chain that passes the filter (any, for NULL), or GRAMMAR_ABSENT.
uint32_t chain_random_opcode(Random *random, ChainFilter filter);
// A chain at the cursor, with a base that it finds or makes. NULL if the module rules it out.
Instruction *build_chain(Builder *builder, uint32_t opcode);
// A chain at the cursor that selects a random part of what the typed pointer `base` points to.
Instruction *build_chain_from(Builder *builder, uint32_t opcode, Id base);
// A pointer to a new Block of random, nested members with an explicit layout.
Id build_buffer(Builder *builder, uint32_t storage);
// 0 if the grammar has no untyped pointers.
Id build_untyped_pointer_type(Builder *builder, uint32_t storage);
// Declares what it takes to select, store or step a pointer of this type. False if nothing would
// do.
bool build_variable_pointers(Builder *builder, Id type);
// Loads through a typed pointer, with the alignment that physical and raw accesses need.
Instruction *build_aligned_load(Builder *builder, Id pointer);
