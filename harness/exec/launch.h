// Starts a worker process.
#pragma once

#include "harness/exec/channel.h"

#include <sys/types.h>

// A subject's heap variant of 0 gives the same addresses in every worker. Those from 1 to this give
// random ones, and each has the allocator behave in another way.
enum { HEAP_VARIANTS = 4 };

typedef struct {
    int channel;
    int log;
    int coverage; // -1 for none
} WorkerDescriptors;

// Returns its process id, or -1.
pid_t launch_worker(const Subject *subject, const Library *library, WorkerDescriptors descriptors);
