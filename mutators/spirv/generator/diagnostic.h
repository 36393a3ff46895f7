// Reads the validator's messages. It looks for the grammar's own words in them, so it depends on
// no message in particular.
#pragma once

#include "mutators/spirv/builder.h"

// The same for messages that differ only in ids, numbers and the quoted instruction.
uint64_t diagnostic_shape(const char *diagnostic);
// The same without the words in capitals, so that one rule reads alike for every opcode.
uint64_t diagnostic_wording(const char *diagnostic);
// By its name in the grammar or, for an id, by its number.
bool diagnostic_names_operand(const char *diagnostic, const Operand *operand);
// Acts on one thing that the builder's diagnostic mentions: declares a capability, extension,
// version, execution mode or decoration, or moves to an execution model or storage class.
bool diagnostic_repair(Builder *builder);
