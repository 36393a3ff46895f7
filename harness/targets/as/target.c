// The assembler of SPIRV-Tools. Its output is the binary module.
#include "harness/targets/shared/spirv_tools.h"

static const char PRESERVE_IDS[] = "--preserve-numeric-ids";

static struct {
    spv_result_t (*assemble)(spv_const_context, const char *, size_t, uint32_t, spv_binary *,
                             spv_diagnostic *);
    void (*destroy_binary)(spv_binary);
} api;

static bool knows_flag(const char *flag) {
    return text_equal(flag, PRESERVE_IDS);
}

static void vary_settings(Random *random, Settings *settings) {
    TEXT_COPY(settings->flags, random_one_in(random, 2) ? PRESERVE_IDS : "");
    TEXT_COPY(settings->environment,
              random_one_in(random, 2)
                  ? SPIRV_ENVIRONMENTS[random_below(random, SPIRV_ENVIRONMENT_COUNT)]
                  : "");
}

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    // Newer versions would otherwise take the environment from the text's header.
    Settings spelled_out = *settings;
    if (!spelled_out.environment[0])
        TEXT_COPY(spelled_out.environment, "spv1.6");
    bool installed = spirv_tools_command(build, "spirv-as", &spelled_out, false, command);
    command_add_files(command, input, output);
    return installed;
}

static bool open_tool(const ToolLibrary *library, Error *error) {
    return spirv_tools_open(library, error) &&
           tool_bind(library, "spvTextToBinaryWithOptions", &api.assemble, error) &&
           tool_bind(library, "spvBinaryDestroy", &api.destroy_binary, error);
}

static void run(const ToolRequest *request, ToolReply *reply) {
    spv_context context = spirv_tools_context(request->settings->environment, reply);
    if (!context)
        return;
    uint32_t options = settings_has_flag(request->settings, PRESERVE_IDS)
                           ? SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS
                           : 0;
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = api.assemble(context, (const char *)request->input.data,
                                       request->input.size, options, &binary, &diagnostic);
    uint32_t line = diagnostic ? (uint32_t)diagnostic->position.line + 1 : 0;
    spirv_tools_conclude(reply, result, diagnostic);
    reply->position = line;
    reply->input_validity = result == SPV_SUCCESS ? VALIDITY_VALID : VALIDITY_INVALID;
    if (result == SPV_SUCCESS)
        tool_output(reply, binary->code, binary->wordCount * sizeof(uint32_t));
    api.destroy_binary(binary);
}

const Target target_as = {
    .name = "as",
    .summary = "SPIRV-Tools assembler",
    .family = SPIRV_TOOLS_FAMILY,
    .libraries = SPIRV_TOOLS_LIBRARIES,
    .entry_symbol = "spvTextToBinaryWithOptions",
    .install_hint = SPIRV_TOOLS_HINT,
    .language = LANGUAGE_SPIRV_TEXT,
    .output_extension = ".spv",
    .cares = CARES_ANY_INPUT,
    .mix = {.preserving_percent = 30},
    .seed_folders = {"spirv"},
    .knows_flag = knows_flag,
    .vary_settings = vary_settings,
    .settings_percent = 5,
    .stock_command = stock_command,
    .open = open_tool,
    .run = run,
};
