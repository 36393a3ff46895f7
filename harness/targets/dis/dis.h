// The disassembler of SPIRV-Tools. Its output is the text.
#pragma once

#include "harness/options/flags.h"
#include "harness/targets/shared/spirv_tools.h"

// spirv-dis has this built in, in every release, and no flag to change it. Older grammars hide from
// it the operands that are new in 1.6 and need no capability.
#define DIS_ENVIRONMENT "spv1.5"

extern const OptionTable DIS_OPTIONS;
// The set of spv_binary_to_text_options_t that the flags stand for.
uint32_t dis_text_options(const FlagList *flags);
bool dis_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command);

bool dis_open(const ToolLibrary *library, Error *error);
void dis_run(const ToolRequest *request, ToolReply *reply);
