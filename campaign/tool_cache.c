#include "campaign/tool_cache.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct CachedTools {
    Subject subject;
    Observer *observer;
    InputMutator *input_mutator;
} CachedTools;

static CachedTools *tools_of(ToolCache *tools, const Subject *subject) {
    for (CachedTools *entry = tools->entries; entry && entry < tools->entries + tools->count;
         entry++)
        if (subject_equal(&entry->subject, subject) && entry->subject.baseline == subject->baseline)
            return entry;
    ARRAY_PUSH(tools->entries, tools->count, tools->capacity, (CachedTools){.subject = *subject});
    return &tools->entries[tools->count - 1];
}

Observer *tool_cache_observer(ToolCache *tools, const Subject *subject, Error *error) {
    CachedTools *entry = tools_of(tools, subject);
    if (!entry->observer)
        entry->observer = observer_open(subject, false, error);
    return entry->observer;
}

InputMutator *tool_cache_mutator(ToolCache *tools, const Subject *subject, Error *error) {
    CachedTools *entry = tools_of(tools, subject);
    if (!entry->input_mutator)
        entry->input_mutator = input_mutator_open(subject, error);
    return entry->input_mutator;
}

void tool_cache_close(ToolCache *tools) {
    for (size_t i = 0; i < tools->count; i++) {
        observer_close(tools->entries[i].observer);
        input_mutator_close(tools->entries[i].input_mutator);
    }
    free(tools->entries);
    *tools = (ToolCache){0};
}
