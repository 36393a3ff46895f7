// Reads the validator's messages. It looks for the grammar's own words in them, so it depends on
// no message in particular.
#pragma once

#include "mutators/spirv/builder.h"

// The same for messages that differ only in ids, numbers and the quoted instruction.
uint64_t complaint_shape(const char *complaint);
// By its name in the grammar or, for an id, by its number.
bool complaint_names_operand(const char *complaint, const Operand *operand);
// Acts on one thing that the builder's complaint mentions: declares a capability, extension,
// version, execution mode or decoration, or moves to an execution model or storage class.
bool complaint_repair(Builder *builder);
