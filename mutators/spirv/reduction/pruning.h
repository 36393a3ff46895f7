// Removes a set of instructions, and repairs or removes whatever depends on them, in linear time.
#pragma once

#include "spirv/module.h"

typedef struct {
    Module *module;
    IdMap replacements; // from a removed id to the instruction that takes its place
    IdMap undefined;    // from a type to its OpUndef
    Instruction *first_function;
} Pruning;

typedef enum {
    PRUNE_ALONE,          // leaves the users of removed ids dangling
    PRUNE_WITH_USERS,     // branches, returns and phis stay, and get an OpUndef in their place
    PRUNE_WITH_DEAD_CODE, // also what nothing but the removed instructions used
} PruneReach;

// The `marked` flags belong to the pruning until it is finished. Until then nothing leaves the
// module, so that callers can keep walking it.
Pruning pruning_start(Module *module);
// An OpFunction takes its body along, unless the reach is PRUNE_ALONE.
void pruning_remove(Instruction *instruction);
// Removes `instruction`, and has its users use `replacement`.
void pruning_replace(Pruning *pruning, Instruction *instruction, Id replacement);
// An OpUndef of this type, made if need be.
Id pruning_undefined(Pruning *pruning, Id type);
void pruning_finish(Pruning *pruning, PruneReach reach);

// Removes every type, constant, variable and import that nothing needs.
void prune_unused_globals(Module *module);
