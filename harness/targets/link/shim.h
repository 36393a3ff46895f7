// What the adapter calls in its shim. Include libspirv.h first.
#pragma once

#include "harness/exec/tool.h"

typedef struct {
    spv_target_env environment;
    const Bytes *modules;
    size_t module_count;
    bool create_library;
    bool verify_ids;
    bool allow_partial_linkage;
    bool use_highest_version;
    bool allow_pointer_mismatch;
    bool has_variant_capabilities;
} LinkerJob;

void shim_link(const LinkerJob *job, ToolReply *reply);
