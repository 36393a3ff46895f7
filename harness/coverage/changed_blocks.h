// Compares two builds of a library, function by function.
#pragma once

#include "harness/coverage/code_graph.h"

// Sets a flag for each block of `graph` that `old` lacks, or that leads elsewhere than it did. Each
// function that is new or differs gets at least one.
void changed_blocks_find(const CodeGraph *graph, const CodeGraph *old, bool *is_changed);
