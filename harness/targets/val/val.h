// The validator of SPIRV-Tools, under every environment and option.
#pragma once

#include "harness/options/flags.h"
#include "harness/targets/shared/spirv_tools.h"

extern const OptionTable VAL_OPTIONS;
bool val_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command);

bool val_open(const ToolLibrary *library, Error *error);
void val_run(const ToolRequest *request, ToolReply *reply);
