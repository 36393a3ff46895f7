// Finds the basic blocks of a library's functions by disassembling them.
#pragma once

#include "harness/coverage/library.h"

typedef struct {
    uint32_t offset;
    bool is_rule; // a call of the target's rule function starts here
} Block;

// Returns the blocks of the functions that the target covers, sorted. The caller frees them.
Block *blocks_find(Library *library, const Target *target, size_t *count);

// Appends a hint at the message of the rule at `offset`: the string constants loaded after it.
void blocks_rule_text(const Library *library, uint64_t offset, Buffer *text);
