// A user's own library, behind one function that the user writes: see docs/integrating.md.
#include "harness/target.h"

#define ENTRY_SYMBOL "spvhound_run"

static int (*run_module)(const uint32_t *words, size_t word_count);

static bool open_tool(const ToolLibrary *library, Error *error) {
    return tool_bind(library, ENTRY_SYMBOL, &run_module, error);
}

static void run(const ToolRequest *request, ToolReply *reply) {
    int status =
        run_module((const uint32_t *)request->input.data, request->input.size / sizeof(uint32_t));
    if (status == 0)
        return;
    char message[64];
    TEXT_FORMAT(message, ENTRY_SYMBOL " returned %d", status);
    tool_conclude(reply, VERDICT_REJECTED, message);
}

extern const Profile custom_profile;

const Target target_custom = {
    .name = "custom",
    .summary = "a library of your own",
    .entry_symbol = ENTRY_SYMBOL,
    .library_precedence = 1,
    .install_hint = "give --lib a library that exports " ENTRY_SYMBOL "()",
    .language = LANGUAGE_SPIRV,
    .cares = CARES_VALID_FIRST,
    .profile = &custom_profile,
    .helpers = {NEWEST_VALIDATOR},
    .mix = {.preserving_percent = 70},
    .seed_folders = {"spirv"},
    .open = open_tool,
    .run = run,
};
