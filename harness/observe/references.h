// The reference tools of one subject, as its target's row lists them. Each starts its worker at its
// first use.
#pragma once

#include "harness/exec/runner.h"

// What the tools need to know of the run in progress.
typedef struct {
    RunMode mode;
    Arena *arena;   // keeps their outcomes
    Error *problem; // receives the reason why one could not run
} ReferenceContext;

typedef struct References References;

// Fails if a tool that the target cannot do without is not installed, or does not start.
References *references_open(const Subject *subject, const ReferenceContext *context, Error *error);
void references_close(References *references);

ReferenceList references_list(const References *references);
const Subject *reference_subject(const ReferenceTool *tool);
