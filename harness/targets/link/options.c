#include "base/memory.h"
#include "harness/targets/link/link.h"

static const ToolOption OPTIONS[] = {
    {TARGET_ENV_OPTION, .is_separate = true, .samples = "spv1.6|spv1.4|opencl2.2", .weight = 1},
    {CREATE_LIBRARY, .weight = 4},
    {VERIFY_IDS, .weight = 2},
    {ALLOW_PARTIAL_LINKAGE, .weight = 4},
    {USE_HIGHEST_VERSION, .since = "2023.5", .weight = 2},
    {ALLOW_POINTER_MISMATCH, .since = "2024.4", .weight = 2},
    {VARIANT_CAPABILITIES, .since = "2025.4", .weight = 1},
    {TWICE, .role = OPTION_IS_OWN, .weight = 2},
    {"-o", OUTPUT_FIELDS, .is_unlisted = true},
};

static const OmittedOptions OMITTED[] = {
    HELP_AND_VERSION,
    {"--fnvar-targets|--fnvar-architectures", NAMES_A_FILE},
};

const OptionTable LINK_OPTIONS = {
    .programs = {{.name = "spirv-link"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .several_inputs = true,
};

bool link_stock_command(const Build *build, const Settings *settings, const char *input,
                        const char *output, TextList *command) {
    bool installed = spirv_tools_command(build, &LINK_OPTIONS, settings, command);
    if (settings_has_flag(settings, TWICE))
        text_list_add(command, input);
    command_add_files(command, input, output);
    return installed;
}
