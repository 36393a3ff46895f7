// Between the llc adapter and its shim.
#pragma once

#include "harness/exec/tool.h"

typedef enum { LLC_OBJECT, LLC_ASSEMBLY, LLC_NO_OUTPUT } LlcFileType;

typedef struct {
    char triple[96]; // "" for the module's own
    unsigned level;  // of optimization, 0 to 3
    LlcFileType file_type;
    // The options that LLVM's libraries define, after the program's name.
    const char *const *arguments;
    int argument_count;
} LlcOptions;

typedef void LlcCompile(Bytes input, const LlcOptions *options, ToolReply *reply);

void llc_start(void);
LlcCompile llc_compile;
