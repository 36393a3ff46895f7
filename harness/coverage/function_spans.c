#include "harness/coverage/function_spans.h"

#include "base/memory.h"

#include <stdlib.h>

// Bounds a span whose end marker is missing, as in a build with fewer components.
enum { SPAN_SIZE_MAX = 2 << 20 };

static bool is_named(const LibraryFunction *function, const char *prefix) {
    return function->name && text_starts_with(function->name, prefix);
}

static void mark_span(const FunctionSpan *span, const LibraryFunction *functions, size_t count,
                      bool *chosen) {
    size_t first = 0;
    while (first < count && !is_named(&functions[first], span->from))
        first++;
    for (size_t index = first; index < count; index++) {
        if (is_named(&functions[index], span->until) ||
            functions[index].start - functions[first].start > SPAN_SIZE_MAX)
            break;
        chosen[index] = true;
    }
}

size_t function_spans_select(const FunctionSpan *spans, size_t span_count,
                             LibraryFunction *functions, size_t count) {
    bool *chosen = memory_zeroed(count, sizeof *chosen);
    for (size_t index = 0; index < span_count; index++)
        mark_span(&spans[index], functions, count, chosen);
    size_t kept = 0;
    for (size_t index = 0; index < count; index++)
        if (chosen[index])
            functions[kept++] = functions[index];
    free(chosen);
    return kept;
}
