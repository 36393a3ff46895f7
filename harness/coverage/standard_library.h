// The C++ library's templates in a debug build. They are most of its functions, and reaching one
// more instance of a container says nothing about the tool.
#pragma once

#include "harness/coverage/library.h"

typedef struct {
    bool applies; // the library is unoptimized, or has debug information
    bool is_unoptimized;
} StandardFilter;

StandardFilter standard_filter_for(Library *library);
// Whether the function gets no coverage.
bool standard_filter_drops(StandardFilter filter, const LibraryFunction *function);
