// The assembler of SPIRV-Tools. Its output is the binary module.
#pragma once

#include "harness/targets/shared/spirv_tools.h"

#define PRESERVE_NUMERIC_IDS "--preserve-numeric-ids"

extern const OptionTable AS_OPTIONS;
bool as_stock_command(const Build *build, const Settings *settings, const char *input,
                      const char *output, TextList *command);

bool as_open(const ToolLibrary *library, Error *error);
void as_run(const ToolRequest *request, ToolReply *reply);
