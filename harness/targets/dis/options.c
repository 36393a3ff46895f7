#include "base/memory.h"
#include "harness/targets/dis/dis.h"

// A row's `code` is the option that it turns away from the tool's default. Debian's header does not
// name the newer ones.
static const ToolOption OPTIONS[] = {
    {"--no-indent", .weight = 1, .code = SPV_BINARY_TO_TEXT_OPTION_INDENT},
    {"--raw-id", .weight = 2, .code = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES},
    {"--offsets", .weight = 1, .code = SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET},
    {"--no-header", .weight = 1, .code = SPV_BINARY_TO_TEXT_OPTION_NO_HEADER},
    {"--comment", .weight = 2, .code = SPV_BINARY_TO_TEXT_OPTION_COMMENT},
    {"--nested-indent", .since = "2024.3", .weight = 2, .code = 1 << 8},
    {"--reorder-blocks", .since = "2024.3", .weight = 2, .code = 1 << 9},
    {"--handle-unknown-opcodes", .since = "2026.2", .weight = 1, .code = 1 << 10},
    {"--no-color", .role = OPTION_IS_IMPLIED},
    OUTPUT_OPTION("-o"),
};

static const OmittedOptions OMITTED[] = {HELP_AND_VERSION, {"--color", ONLY_PRINTS}};

const OptionTable DIS_OPTIONS = {
    .programs = {{.name = "spirv-dis"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
};

bool dis_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command) {
    bool installed = spirv_tools_command(build, &DIS_OPTIONS, settings, command);
    command_add_files(command, input, output);
    return installed;
}
