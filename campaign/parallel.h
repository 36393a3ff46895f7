// Runs numbered tasks in several processes.
#pragma once

#include "base/files.h"

#include <stddef.h>

// It runs in a child, so it reports through files or shared memory. False stops all the work.
typedef bool (*Task)(void *context, size_t index, Error *error);

// Tasks start in order. If one kills its process, `on_lost` is called and the rest go on.
bool parallel_run(size_t task_count, unsigned process_count, Task task,
                  void (*on_lost)(void *context, size_t index), void *context, Error *error);

// A wait status in words.
Path parallel_describe_end(int status);

// The cores that this process may use.
unsigned parallel_core_count(void);
