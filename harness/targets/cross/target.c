#include "harness/targets/cross/cross.h"
#include "harness/targets/shared/debian_builds.h"

extern const Profile cross_profile;

const Target target_cross = {
    .name = "cross",
    .summary = "spirv-cross: to GLSL, HLSL and MSL",
    .family = "spirv-cross",
    .system_builds = {DEBIAN_BUILD("1.3.239")},
    .libraries = {"libspirv-cross-c-shared.so.0", "libspirv-cross-c-shared.so"},
    .entry_symbol = "spvc_context_create",
    .library_precedence = 5,
    .shim = "shim-cross.so",
    .install_hint = "apt-get install spirv-cross libspirv-cross-c-shared0",
    .language = LANGUAGE_SPIRV,
    .output_extension = ".txt",
    .cares = CARES_VALID_ONLY,
    .profile = &cross_profile,
    .helpers = {NEWEST_VALIDATOR,
                {ROLE_GLSL_COMPILER, &target_glslang, HELPER_NEWEST},
                {ROLE_GLSL_WRITER, &target_cross, HELPER_SAME_BUILD},
                LAVAPIPE_IF_INSTALLED},
    .mix = {.flavour = FLAVOUR_SHADER, .preserving_percent = 95},
    .producers = {{&target_opt, PRODUCER_NEWEST, .percent = 4, .cost = 1}},
    .seed_folders = {"spirv"},
    .options = &CROSS_OPTIONS,
    .settings_percent = 25,
    .stock_command = cross_stock_command,
    .open = cross_open,
    .run = cross_run,
};
