// How a target's faults become tests for its upstream. A target's folder may have an export.c,
// which defines `const TestStyle test_style_FOLDER`. That is no field of Target, since the worker
// would then have to link all that replays a fault.
#pragma once

#include "harness/export/test_case.h"

typedef struct {
    // Appends a test that fails on the build at fault, or says why there can be none.
    bool (*write)(TestCase *test, Buffer *out, Error *error);
} TestStyle;

// NULL if the target has none. The build generates this function.
const TestStyle *test_style_of(const Target *target);
