// Between the llc adapter and its shim.
#pragma once

#include "harness/exec/tool.h"

typedef struct {
    char triple[96];
    unsigned level; // of optimization, 0 to 3
    bool all_extensions;
} LlcOptions;

typedef void LlcRun(Bytes input, const LlcOptions *options, ToolReply *reply);

void llc_start(void);
LlcRun llc_run;
