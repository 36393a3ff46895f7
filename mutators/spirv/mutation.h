// The one signature of a SPIR-V mutation, and the tables that list them.
#pragma once

#include "base/memory.h"
#include "mutators/spirv/builder.h"

typedef struct {
    Mutation about;
    // False if it does not apply. The module is then dropped, so it may be left half changed.
    bool (*apply)(Builder *builder);
} SpirvMutation;

#define BREAKING(name, weight, apply, summary)                                                     \
    { {(name), (summary), (weight), .preserving = false}, (apply) }
#define PRESERVING(name, weight, apply, summary)                                                   \
    { {(name), (summary), (weight), .preserving = true}, (apply) }

typedef struct {
    const SpirvMutation *mutations;
    size_t count;
} MutationGroup;

#define MUTATION_GROUP(table)                                                                      \
    { (table), COUNT_OF(table) }

// Ends with NULL.
extern const MutationGroup *const mutation_groups[];
