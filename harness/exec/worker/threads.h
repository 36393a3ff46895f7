// Keeps the threads that a tool starts within reach of the worker's signal handlers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In a process that has just been forked, and so has one thread.
void threads_start_child(void);
// Whether the tool has started one in this process.
bool threads_exist(void);
// How many bytes of its stack the calling thread uses, if that is its stack pointer.
size_t threads_stack_depth(uintptr_t stack_pointer);
