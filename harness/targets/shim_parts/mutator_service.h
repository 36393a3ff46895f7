// The requests that a mutator service answers.
//
// A request's input is the module, and its extra input is a ServiceOrder, then the donor. An
// accepted run outputs the new module; a rejected one means that the order does not apply.
#pragma once

#include "harness/exec/tool.h"

typedef enum {
    SERVICE_DESCRIBE, // outputs a ServiceMutation for each mutation
    SERVICE_PRINT,    // outputs the module as text, unchanged
    SERVICE_ADOPT,    // likewise, but only if it suits its triple
    SERVICE_MUTATE,
    // Applies a shrinking step at `count` of its sites, from `first`. The reply's position is the
    // number of sites. Unsupported if there is no such step.
    SERVICE_SHRINK,
} ServiceVerb;

// The first steps only remove what is unused or replaceable, so they suit corpus inputs.
enum { SERVICE_QUICK_STEPS = 2 };

typedef struct {
    uint64_t verb;
    uint64_t index; // of the mutation or the step
    uint64_t seed;
    uint64_t first;
    uint64_t count;
    TripleKind triple; // as in a MutationRequest
    Tokens tokens;
} ServiceOrder;

typedef struct {
    char name[40];
    char summary[120];
    unsigned weight;
    bool preserving;
    bool needs_donor;
    bool uses_tokens;
} ServiceMutation;

void mutator_service_run(const ToolRequest *request, ToolReply *reply);
