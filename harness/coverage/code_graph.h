// The covered code of a library, with fingerprints that do not depend on where anything lies.
#pragma once

#include "harness/coverage/library.h"

#define NO_BLOCK UINT32_MAX

typedef struct {
    uint32_t offset;
    uint32_t function;
    uint32_t successors[2]; // within the function: the next block and a jump's target, or NO_BLOCK
    uint32_t compared;      // the constant of its last comparison, or 0
    uint64_t exact;         // a hash of its instructions
    uint64_t outline;       // the same without registers and moves, which any nearby edit changes
} CodeBlock;

typedef struct {
    const LibraryFunction *symbol;
    uint32_t first_block;
    uint32_t block_count;
    uint64_t name_hash; // without the numbers that a compiler gives to lambdas and clones
    uint64_t hash;      // of its name and its code
} CodeFunction;

typedef struct {
    uint32_t to;
    uint32_t from;
} CodeEdge;

typedef struct {
    Library *library;
    CodeBlock *blocks; // those of blocks_find()
    size_t block_count;
    CodeFunction *functions;
    size_t function_count, function_capacity;
    CodeEdge *edges; // jumps and direct calls, sorted by where they lead
    size_t edge_count, edge_capacity;
} CodeGraph;

bool code_graph_read(CodeGraph *graph, const char *path, const Target *target, Error *error);
// A graph that is zero may be freed too.
void code_graph_free(CodeGraph *graph);

// NO_BLOCK outside the covered functions.
uint32_t code_graph_block_at(const CodeGraph *graph, uint64_t offset);
// The position of the first edge that leads to this block or a later one.
size_t code_graph_edges_to(const CodeGraph *graph, uint32_t block);
