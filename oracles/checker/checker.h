// A small second opinion on validity, written from the specification: arithmetic, bitwise, logical
// and comparing operations, functions and calls, access chains, switches, the class of id that an
// operand takes, the targets of decorations, and the types of instructions that work on groups,
// pipes and queues.
//
// It speaks only when a module is certainly invalid. Where an extension might allow something, or
// a type or an id is unknown, it says nothing.
#pragma once

#include "base/text.h"
#include "spirv/module.h"

typedef struct Breach {
    const char *rule;        // a stable name; one rule is one finding
    const char *source;      // the specification that states it
    char requirement[160];   // what the specification asks of this instruction
    const char *instruction; // the opcode's name
    uint32_t position;       // 1-based, as the validator counts
} Breach;

// True if it found a breach. The first one is reported.
bool checker_find_breach(const Module *module, Breach *breach);

// Whether these flags tell the validator to accept the mistyped pointers that the checker objects
// to.
static inline bool checker_is_relaxed_by(const char *validator_flags) {
    return TEXT_CONTAINS_ANY(validator_flags, "--before-hlsl-legalization",
                             "--relax-logical-pointer");
}
