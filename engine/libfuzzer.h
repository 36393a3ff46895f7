// libFuzzer's loop. It holds the corpus, picks parents and donors, and stacks mutations.
//
// The tool's coverage is in another process and one-shot, so libFuzzer never sees it. An input
// joins the corpus by a ticket: a feature among libFuzzer's counters that is its alone.
#pragma once

#include "base/buffer.h"

typedef struct {
    void *context;
    // Returns the next input to run; empty if there is none this time. `donor` may be empty.
    Bytes (*mutate)(void *context, Bytes parent, Bytes donor);
    // Runs what `mutate` returned. True adds it to the corpus.
    bool (*run)(void *context, Bytes input);
} FuzzHooks;

// Once per process. The hooks end the process when the work is done.
_Noreturn void libfuzzer_loop(FuzzHooks hooks, uint32_t seed, size_t max_size);

// One of libFuzzer's own byte mutations, in place. Only for use inside `mutate`.
void libfuzzer_mutate_bytes(Buffer *input, size_t max_size);
