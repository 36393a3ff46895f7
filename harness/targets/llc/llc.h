// LLVM's SPIR-V backend, as llc drives it.
#pragma once

#include "harness/target.h"
#include "harness/targets/llc/shim.h"

extern const OptionTable LLC_OPTIONS;
// `arguments` receives those for LLVM's own parser, and must outlive the result.
LlcOptions llc_read_options(const Settings *settings, TextList *arguments);
TripleKind llc_triple_kind(const Settings *settings);
bool llc_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command);

bool llc_open(const ToolLibrary *library, Error *error);
void llc_run(const ToolRequest *request, ToolReply *reply);
