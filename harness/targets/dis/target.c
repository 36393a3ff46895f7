// The disassembler of SPIRV-Tools. Its output is the text.
#include "base/memory.h"
#include "harness/targets/shared/spirv_tools.h"

#include <string.h>

// Each flag of spirv-dis turns one option away from the tool's default.
static const struct {
    const char *flag;
    uint32_t option;
} FLAGS[] = {
    {"--no-indent", SPV_BINARY_TO_TEXT_OPTION_INDENT},
    {"--raw-id", SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES},
    {"--offsets", SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET},
    {"--no-header", SPV_BINARY_TO_TEXT_OPTION_NO_HEADER},
    {"--comment", SPV_BINARY_TO_TEXT_OPTION_COMMENT},
    {"--nested-indent", 1U << 8},
    {"--reorder-blocks", 1U << 9},
};

// The last two flags came with 2024.3, and Debian's header does not name their options.
enum { OLD_FLAG_COUNT = 5 };

static struct {
    spv_result_t (*disassemble)(spv_const_context, const uint32_t *, size_t, uint32_t, spv_text *,
                                spv_diagnostic *);
    void (*destroy_text)(spv_text);
    size_t flag_count;
} api;

static bool knows_flag(const char *flag) {
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (text_equal(FLAGS[i].flag, flag))
            return true;
    return false;
}

static void vary_settings(Random *random, Settings *settings) {
    settings->flags[0] = 0;
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (random_one_in(random, 4))
            settings_add_flag(settings, FLAGS[i].flag);
}

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    Settings flags_only = *settings;
    flags_only.environment[0] = 0;
    bool installed = spirv_tools_command(build, "spirv-dis", &flags_only, false, command);
    command_add_files(command, input, output);
    return installed;
}

static bool open_tool(const ToolLibrary *library, Error *error) {
    const char *(*version)(void);
    if (!spirv_tools_open(library, error) ||
        !tool_bind(library, "spvSoftwareVersionString", &version, error) ||
        !tool_bind(library, "spvBinaryToText", &api.disassemble, error) ||
        !tool_bind(library, "spvTextDestroy", &api.destroy_text, error))
        return false;
    // conda-forge's builds leave out the "v".
    const char *release = version() + (version()[0] == 'v');
    api.flag_count = strverscmp(release, "2024.3") < 0 ? OLD_FLAG_COUNT : COUNT_OF(FLAGS);
    return true;
}

static void run(const ToolRequest *request, ToolReply *reply) {
    uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (!settings_has_flag(request->settings, FLAGS[i].flag))
            continue;
        if (i >= api.flag_count) {
            tool_conclude(reply, VERDICT_UNSUPPORTED, "this build lacks one of the options");
            return;
        }
        options ^= FLAGS[i].option;
    }
    spv_context context = spirv_tools_context("", reply);
    if (!context)
        return;
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    spv_result_t result =
        api.disassemble(context, (const uint32_t *)request->input.data,
                        request->input.size / sizeof(uint32_t), options, &text, &diagnostic);
    spirv_tools_conclude(reply, result, diagnostic);
    if (result == SPV_SUCCESS)
        tool_output(reply, text->str, text->length);
    api.destroy_text(text);
}

extern const Profile dis_profile;

const Target target_dis = {
    .name = "dis",
    .summary = "SPIRV-Tools disassembler",
    .family = SPIRV_TOOLS_FAMILY,
    .libraries = SPIRV_TOOLS_LIBRARIES,
    .entry_symbol = "spvBinaryToText",
    .install_hint = SPIRV_TOOLS_HINT,
    .language = LANGUAGE_SPIRV,
    .output_extension = ".spvasm",
    .cares = CARES_ANY_INPUT,
    .profile = &dis_profile,
    .helpers = {NEWEST_VALIDATOR, OWN_VALIDATOR, {ROLE_ASSEMBLER, &target_as, HELPER_SAME_BUILD}},
    .mix = {.preserving_percent = 30},
    .seed_folders = {"spirv"},
    .knows_flag = knows_flag,
    .vary_settings = vary_settings,
    .settings_percent = 15,
    .stock_command = stock_command,
    .open = open_tool,
    .run = run,
};
