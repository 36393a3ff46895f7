// Words that lie far outside what an operand may hold, as damage to a file would leave them.
#pragma once

#include "mutators/spirv/builder.h"

// Never `word` itself. About half are negative as signed numbers.
uint32_t wild_word(Random *random, uint32_t word);
// Makes one operand wild, in the instructions from `first` up to `end`, which may be NULL. Each
// kind of operand among them is as likely as any other. False if they have none.
bool make_operand_wild(Builder *builder, Instruction *first, const Instruction *end);
