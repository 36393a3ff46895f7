// spirv-link. One file must be enough to show a fault, so a module is linked alone, which
// resolves its imports against its own exports, or with a copy of itself.
#include "base/memory.h"
#include "harness/targets/shared/spirv_tools.h"
#include "harness/targets/shim_parts/opt_link.h"

#define CREATE_LIBRARY "--create-library"
#define VERIFY_IDS "--verify-ids"
#define ALLOW_PARTIAL_LINKAGE "--allow-partial-linkage"
// Not a flag of the stock tool, whose command names the input twice instead.
#define TWICE "--twice"

static const char *const flags[] = {CREATE_LIBRARY, VERIFY_IDS, ALLOW_PARTIAL_LINKAGE, TWICE};

static bool link_knows_flag(const char *flag) {
    for (size_t index = 0; index < COUNT_OF(flags); index++)
        if (text_equal(flag, flags[index]))
            return true;
    return false;
}

static void link_vary_settings(Random *random, Settings *settings) {
    settings->flags[0] = '\0';
    for (size_t index = 0; index < COUNT_OF(flags); index++)
        if (random_one_in(random, 2))
            settings_add_flag(settings, flags[index]);
}

static bool link_stock_command(const Build *build, const Settings *settings, const char *input,
                               const char *output, TextList *command) {
    Settings environment_only = *settings;
    environment_only.flags[0] = '\0';
    bool installed = spirv_tools_command(build, "spirv-link", &environment_only, false, command);
    for (size_t index = 0; index < COUNT_OF(flags); index++)
        if (settings_has_flag(settings, flags[index]))
            text_list_add(command, text_equal(flags[index], TWICE) ? input : flags[index]);
    command_add_files(command, input, output);
    return installed;
}

static __typeof__(shim_link) *link_modules;

static bool link_open(const ToolLibrary *library, Error *error) {
    return tool_bind(library, "shim_link", &link_modules, error);
}

static void link_run(const ToolRequest *request, ToolReply *reply) {
    const Settings *settings = request->settings;
    LinkerJob job = {
        .copies = settings_has_flag(settings, TWICE) ? 2 : 1,
        .create_library = settings_has_flag(settings, CREATE_LIBRARY),
        .verify_ids = settings_has_flag(settings, VERIFY_IDS),
        .allow_partial_linkage = settings_has_flag(settings, ALLOW_PARTIAL_LINKAGE),
    };
    link_modules(request, &job, reply);
}

extern const Profile link_profile;

const Target target_link = {
    .name = "link",
    .summary = "spirv-link: a module alone, or with a copy of itself",
    .family = SPIRV_TOOLS_FAMILY,
    .libraries = {"libSPIRV-Tools-link.so"},
    .entry_symbol = "_ZN8spvtools4LinkERKNS_7ContextEPKPKjPKmmPSt6vectorIjSaIjEERKNS_13Linker"
                    "OptionsE",
    .shim = "shim-link.so",
    .library_precedence = 3,
    .install_hint = SPIRV_TOOLS_HINT,
    .language = LANGUAGE_SPIRV,
    .output_extension = ".spv",
    .cares = CARES_VALID_ONLY,
    .profile = &link_profile,
    .helpers = {NEWEST_VALIDATOR, OWN_VALIDATOR},
    .mix = {.flavour = FLAVOUR_ANY, .preserving_percent = 90},
    .seed_folders = {"spirv"},
    .knows_flag = link_knows_flag,
    .vary_settings = link_vary_settings,
    .settings_percent = 20,
    .stock_command = link_stock_command,
    .open = link_open,
    .run = link_run,
};
