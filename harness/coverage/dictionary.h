// The words that a library's code loads or compares against, and the numbers that it compares
// against, read from its disassembly.
#pragma once

#include "harness/coverage/library.h"
#include "mutators/tokens.h"

typedef struct Dictionary Dictionary;

// For each block of the library, in the order of blocks_find(), whether a run has reached it.
typedef struct {
    const _Atomic uint8_t *flags;
    size_t count;
} ReachedBlocks;

// Of the functions that the target covers.
Dictionary *dictionary_read(Library *library, const Target *target);
void dictionary_destroy(Dictionary *dictionary);

// Prefers what a reached block uses just before an unreached one. `reached` plays no part if it is
// zero, or counts other blocks, as that of an instrumented build does.
Tokens dictionary_draw(const Dictionary *dictionary, ReachedBlocks reached, Random *random);
