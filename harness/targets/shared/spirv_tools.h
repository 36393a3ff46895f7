// What the adapters for SPIRV-Tools share: its C API, environments and command lines.
#pragma once

#include "harness/options/environments.h"
#include "harness/target.h"

// In C, older headers define this constant in each file that includes them. Newer ones say static
// themselves, which clang lets be said twice.
#define kDefaultMaxIdBound static kDefaultMaxIdBound
#include <spirv-tools/libspirv.h>

#define SPIRV_TOOLS_FAMILY "spirv-tools"
#define SPIRV_TOOLS_LIBRARIES                                                                      \
    { "libSPIRV-Tools.so", "libSPIRV-Tools-shared.so" }
#define SPIRV_TOOLS_HINT "run scripts/setup (with micromamba on PATH for conda-forge's releases)"

// Its library tells what the subject's build knows. It is never run.
#define OWN_VALIDATOR                                                                              \
    { ROLE_OWN_VALIDATOR, &target_val, HELPER_SAME_BUILD }
// clang-format off
#define HELP_AND_VERSION {"-h|--help|--version", RUNS_NOTHING}
// clang-format on

// Starts a stock command with the table's program and the settings. Returns whether it is
// installed.
bool spirv_tools_command(const Build *build, const OptionTable *table, const Settings *settings,
                         TextList *command);

// The rest runs in the worker, after spirv_tools_open().
bool spirv_tools_open(const ToolLibrary *library, Error *error);
// "" is the stock tools' default. False, with the run concluded as unsupported, if this build
// lacks the environment.
bool spirv_tools_environment(const char *name, spv_target_env *environment, ToolReply *reply);
// Likewise NULL. Contexts are kept for the life of the process.
spv_context spirv_tools_context(const char *environment, ToolReply *reply);
// Concludes the run as rejected if `result` is a failure, and frees the diagnostic.
void spirv_tools_conclude(ToolReply *reply, spv_result_t result, spv_diagnostic diagnostic);

// The library's own word, such as "2024.3": a user's build has no release in its name.
const char *spirv_tools_release(void);
