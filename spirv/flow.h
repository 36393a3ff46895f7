// The control flow graph of one function, with dominance. It is a snapshot that lives in the
// module's arena: analyse again after changing labels or branches.
#pragma once

#include "spirv/module.h"

typedef struct Block Block;
struct Block {
    Instruction *label;
    Instruction *last;  // the terminator, unless the block is broken
    Instruction *merge; // its OpSelectionMerge or OpLoopMerge, or NULL
    Block **successors; // each once
    size_t successor_count;
    Block **predecessors;
    size_t predecessor_count;
    bool reachable;
    Block *dominator;       // the immediate one; NULL for the entry and for unreachable blocks
    size_t search_position; // in depth-first order, if it is reachable
};

typedef struct {
    Block *blocks; // in module order, so the entry is first
    size_t block_count;
    IdMap by_label;
} Flow;

Flow flow_analyse(Module *module, Instruction *function);
// NULL if the function has no such block.
Block *flow_block(const Flow *flow, Id label);
