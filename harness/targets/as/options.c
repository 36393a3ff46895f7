#include "base/memory.h"
#include "harness/options/flags.h"
#include "harness/targets/as/as.h"

static const ToolOption OPTIONS[] = {
    {TARGET_ENV_OPTION, .is_separate = true, .weight = 1},
    {PRESERVE_NUMERIC_IDS, .weight = 1},
    OUTPUT_OPTION("-o"),
};

static const OmittedOptions OMITTED[] = {HELP_AND_VERSION};

const OptionTable AS_OPTIONS = {
    .programs = {{.name = "spirv-as"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
};

bool as_stock_command(const Build *build, const Settings *settings, const char *input,
                      const char *output, TextList *command) {
    // Newer versions would otherwise take the environment from the text's header.
    Settings spelled_out = *settings;
    if (!spelled_out.environment[0])
        TEXT_COPY(spelled_out.environment, "spv1.6");
    bool installed = spirv_tools_command(build, &AS_OPTIONS, &spelled_out, command);
    command_add_files(command, input, output);
    return installed;
}
