// Turns LLVM's fatal errors into verdicts. It needs no LLVM header, and serves every version.
#pragma once

#include "harness/exec/tool.h"

// From now on a fatal error ends the run: a usage error as unsupported, and any other as an
// internal error. With `is_gated`, one that comes before the input is found valid refuses it.
void llvm_fatal_watch(ToolReply *reply, bool is_gated);
// Ends the run in the same way.
void llvm_fatal_end_run(const char *reason, bool is_internal) __attribute__((noreturn));
