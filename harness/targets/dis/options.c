#include "base/memory.h"
#include "harness/targets/dis/dis.h"

// A row's `code` is the option that it turns away from the tool's default, and its `data` the end
// of that option's name. Debian's header lacks the newer ones.
#define TURNS(name) .code = SPV_BINARY_TO_TEXT_OPTION_##name, .data = #name

static const ToolOption OPTIONS[] = {
    {"--no-indent", .weight = 1, TURNS(INDENT)},
    {"--raw-id", .weight = 2, TURNS(FRIENDLY_NAMES)},
    {"--offsets", .weight = 1, TURNS(SHOW_BYTE_OFFSET)},
    {"--no-header", .weight = 1, TURNS(NO_HEADER)},
    {"--comment", .weight = 2, TURNS(COMMENT)},
    {"--nested-indent", .since = "2024.3", .weight = 2, .code = 1 << 8, .data = "NESTED_INDENT"},
    {"--reorder-blocks", .since = "2024.3", .weight = 2, .code = 1 << 9, .data = "REORDER_BLOCKS"},
    {"--handle-unknown-opcodes", .since = "2026.2", .weight = 1, .code = 1 << 10,
     .data = "HANDLE_UNKNOWN_OPCODES"},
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

uint32_t dis_text_options(const FlagList *flags) {
    uint32_t turned = 0;
    for (size_t i = 0; i < flags->count; i++)
        turned |= (uint32_t)flags->items[i].option->code;
    return (SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES) ^ turned;
}

bool dis_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command) {
    bool installed = spirv_tools_command(build, &DIS_OPTIONS, settings, command);
    command_add_files(command, input, output);
    return installed;
}
