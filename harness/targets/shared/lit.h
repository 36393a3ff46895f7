// A test for lit, as LLVM, MLIR and the translator have them. Its RUN lines are the stock commands.
#pragma once

#include "harness/export/test_style.h"

typedef struct {
    const char *folder;  // in which the file belongs
    const char *project; // that has the folder
    const char
        *feature; // of its lit configuration, which says that SPIRV-Tools' programs are there
} LitStyle;

bool lit_write_test(const TestCase *test, const LitStyle *style, Buffer *out, Error *error);
