// spirv-cross to GLSL, HLSL, MSL, C++ and a reflection in JSON.
#pragma once

#include "harness/options/flags.h"
#include "harness/target.h"

#include <spirv_cross/spirv_cross_c.h>

// In the table, a row's `code` is the compiler option that it sets, if any. The value is the
// flag's own, or else the unsigned that `data` points to. The adapter finds other rows by name.
extern const OptionTable CROSS_OPTIONS;
// Those of an observation.
void cross_read_flags(const char *text, FlagList *flags);
spvc_backend cross_backend(const FlagList *flags);
bool cross_stock_command(const Build *build, const Settings *settings, const char *input,
                         const char *output, TextList *command);

bool cross_open(const ToolLibrary *library, Error *error);
void cross_run(const ToolRequest *request, ToolReply *reply);
