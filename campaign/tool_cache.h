// Observers and mutators for any number of subjects, opened when first needed and then kept.
#pragma once

#include "engine/input_mutator.h"
#include "harness/observe/observer.h"

// Zero is empty.
typedef struct {
    struct CachedTools *entries;
    size_t count;
    size_t capacity;
} ToolCache;

Observer *tool_cache_observer(ToolCache *tools, const Subject *subject, Error *error);
InputMutator *tool_cache_mutator(ToolCache *tools, const Subject *subject, Error *error);
void tool_cache_close(ToolCache *tools);
