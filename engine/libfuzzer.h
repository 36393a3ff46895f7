// libFuzzer's loop. It stacks mutations, picks donors, and lends its byte mutations.
//
// The tool's coverage is in another process and one-shot, so libFuzzer never sees it. An input
// joins libFuzzer's copy of the corpus by raising a synthetic feature that no other input has.
#pragma once

#include "base/buffer.h"

typedef struct {
    void *context;
    // Returns the next input to run; empty if there is none this time. `offered` is what it last
    // returned, to stack a mutation on, or else starts a new stack. `donor` may be empty.
    Bytes (*mutate)(void *context, Bytes offered, Bytes donor);
    // Runs what `mutate` returned. True adds it to the corpus.
    bool (*run)(void *context, Bytes input);
} FuzzHooks;

// Once per process. The hooks end the process when the work is done. libFuzzer fills a buffer of
// `max_size` bytes for its crossover, so that much memory is always in use.
_Noreturn void libfuzzer_loop(FuzzHooks hooks, uint32_t seed, size_t max_size);

// One of libFuzzer's own byte mutations, in place. Only for use inside `mutate`.
void libfuzzer_mutate_bytes(Buffer *input, size_t max_size);
