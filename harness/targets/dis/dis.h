// The disassembler of SPIRV-Tools. Its output is the text.
#pragma once

#include "harness/options/flags.h"
#include "harness/targets/shared/spirv_tools.h"

extern const OptionTable DIS_OPTIONS;
bool dis_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command);

bool dis_open(const ToolLibrary *library, Error *error);
void dis_run(const ToolRequest *request, ToolReply *reply);
