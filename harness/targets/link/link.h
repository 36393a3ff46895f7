// spirv-link. One file must be enough to show a fault, so several modules come as a bundle.
#pragma once

#include "harness/options/flags.h"
#include "harness/targets/shared/spirv_tools.h"

#define CREATE_LIBRARY "--create-library"
#define VERIFY_IDS "--verify-ids"
#define ALLOW_PARTIAL_LINKAGE "--allow-partial-linkage"
#define USE_HIGHEST_VERSION "--use-highest-version"
#define ALLOW_POINTER_MISMATCH "--allow-pointer-mismatch"
#define VARIANT_CAPABILITIES "--fnvar-capabilities"
// Not a flag of the stock tool, whose command names the first module twice instead.
#define TWICE "--twice"

extern const OptionTable LINK_OPTIONS;
bool link_stock_command(const Build *build, const Settings *settings, const char *input,
                        const char *output, TextList *command);

bool link_open(const ToolLibrary *library, Error *error);
void link_run(const ToolRequest *request, ToolReply *reply);
