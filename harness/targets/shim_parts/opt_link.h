// What the opt and link adapters call in their shims.
#pragma once

#include "harness/exec/tool.h"

typedef struct {
    const char *const *passes; // as spirv-opt's flags
    size_t pass_count;
    bool preserve_bindings;
    bool preserve_spec_constants;
} OptimizerJob;

typedef struct {
    size_t copies;
    bool create_library;
    bool verify_ids;
    bool allow_partial_linkage;
} LinkerJob;

typedef void (*PassNameVisitor)(void *context, const char *name);

void shim_optimize(const ToolRequest *request, const OptimizerJob *job, ToolReply *reply);
// Visits the passes that a flag such as -O stands for, in order.
void shim_list_passes(const char *flag, PassNameVisitor visit, void *context);
void shim_link(const ToolRequest *request, const LinkerJob *job, ToolReply *reply);
