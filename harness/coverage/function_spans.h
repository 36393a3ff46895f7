// Chooses the parts of a large, stripped library that are worth covering.
//
// Most of its functions have no name, but the linker keeps each source file's code together, so
// exported functions mark where a component starts and ends.
#pragma once

#include "harness/target.h"

// From the first function whose mangled name starts with `from`, up to the next whose name
// starts with `until`.
typedef struct {
    const char *from;
    const char *until;
} FunctionSpan;

// As Target.select_functions.
size_t function_spans_select(const FunctionSpan *spans, size_t span_count,
                             LibraryFunction *functions, size_t count);
