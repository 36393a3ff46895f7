// Starts a worker process.
#pragma once

#include "harness/exec/channel.h"

#include <sys/types.h>

typedef struct {
    int channel;
    int log;
    int coverage; // -1 for none
} WorkerDescriptors;

// Returns its process id, or -1.
pid_t launch_worker(const Subject *subject, const Library *library, WorkerDescriptors descriptors);
