#include "harness/targets/link/link.h"
#include "harness/targets/opt/opt.h"

extern const Profile link_profile;

static bool never_validates(const Settings *settings) {
    (void)settings;
    return true;
}

const Target target_link = {
    .name = "link",
    .summary = "spirv-link: one module or several",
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
    .helpers = {NEWEST_VALIDATOR, OWN_VALIDATOR, LAVAPIPE_IF_INSTALLED},
    .shared_code = {{&target_opt, NO_PASSES}, {&target_opt, "--remove-duplicates"}},
    .skips_validation = never_validates,
    .mix = {.flavour = FLAVOUR_ANY, .preserving_percent = 90},
    .seed_folders = {"spirv"},
    .options = &LINK_OPTIONS,
    .settings_percent = 20,
    .stock_command = link_stock_command,
    .open = link_open,
    .run = link_run,
};
