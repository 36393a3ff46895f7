// The worker's side of coverage: one-shot breakpoints in a stock library, or the counters of one
// built with -fsanitize=fuzzer-no-link. Without a coverage map these do nothing.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <ucontext.h>

bool probes_install(void *library_handle, Error *error);
// Before a fork: takes over what earlier children armed and disarmed.
void probes_synchronize(void);
void probes_begin_run(void);
void probes_end_run(void);
// How many armed features were hit since spvhound last looked.
uint32_t probes_fresh_count(void);
// False if the trap is not one of ours.
bool probes_handle_trap(ucontext_t *context);
