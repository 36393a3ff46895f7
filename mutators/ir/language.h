// What mutators/llvm and mutators/mlir each implement. A shim links one of the two.
#pragma once

#include "mutators/mutator.h"

// A parsed module that is being changed.
typedef struct IrEdit IrEdit;

// NULL if the input does not parse. It need not verify. A `triple` that is not zero replaces
// the module's own.
IrEdit *ir_open(Bytes input, Bytes donor, TripleKind triple, const Tokens *tokens, Random *random);
// Whether the module asks only for what its kind of triple has.
bool ir_suits_triple(IrEdit *edit);
void ir_print(IrEdit *edit, Buffer *text);
void ir_close(IrEdit *edit);

typedef struct {
    Mutation about;
    // False when it does not apply. The module may be half changed then.
    bool (*apply)(IrEdit *edit);
} IrMutation;

extern const IrMutation ir_mutations[];
extern const size_t ir_mutation_count;

// The places where a shrinking step could act, numbered in the order that it meets them.
typedef struct {
    size_t first;
    size_t count;
    size_t seen;
} Sites;

// Counts one more site, and tells whether to act on it.
static inline bool sites_take(Sites *sites) {
    size_t site = sites->seen++;
    return site >= sites->first && site - sites->first < sites->count;
}

typedef void (*IrShrinkStep)(IrEdit *edit, Sites *sites);

// Coarse steps first.
extern const IrShrinkStep ir_shrink_steps[];
extern const size_t ir_shrink_step_count;
