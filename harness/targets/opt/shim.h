// What the adapter calls in its shim. Include libspirv.h first.
#pragma once

#include "harness/exec/tool.h"

typedef struct {
    spv_target_env environment;
    spv_validator_options validator;
    const char *const *passes; // as spirv-opt's flags
    size_t pass_count;
    uint32_t max_id_bound; // 0 for the default
    bool preserve_bindings;
    bool preserve_spec_constants;
    bool preserve_interface;
    bool skip_validation;
    bool validate_after_all;
} OptimizerJob;

typedef void (*PassNameVisitor)(void *context, const char *name);

// If the validator rejects what a pass made, the verdict is bad output and the stage that pass's
// name.
void shim_optimize(Bytes module, const OptimizerJob *job, ToolReply *reply);
// Visits the passes that a flag such as -O stands for, in order.
void shim_list_passes(const char *flag, PassNameVisitor visit, void *context);
