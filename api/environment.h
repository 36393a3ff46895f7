// The hooks for other engines take no arguments of ours, so their options are in the environment.
#pragma once

#include "spvhound.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static inline SpvhoundMutator *mutator_from_environment(void) {
    const char *options = getenv("SPVHOUND_MUTATOR");
    SpvhoundMutator *mutator = spvhound_mutator_create(options);
    if (!mutator) {
        fprintf(stderr, "spvhound: SPVHOUND_MUTATOR=%s: the words are shaders, kernels and valid\n",
                options ? options : "");
        _exit(2); // libFuzzer would take exit() for a crash of the target
    }
    return mutator;
}
