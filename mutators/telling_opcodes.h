// Which opcodes the code at a goal works on: those that the entries which reach one have more often
// than the rest of the corpus.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"

// Zero is empty.
typedef struct {
    KeyMap entries[2]; // with each opcode: those that reach no goal, and those that do
    uint64_t totals[2];
} TellingOpcodes;

void telling_opcodes_add(TellingOpcodes *telling, Bytes module, bool reaches_goal);
// From 0 to 1, for an opcode that only those have which reach a goal, and all of them.
double telling_opcodes_score(const TellingOpcodes *telling, uint16_t opcode);
void telling_opcodes_free(TellingOpcodes *telling);
