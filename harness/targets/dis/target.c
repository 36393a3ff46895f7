#include "harness/targets/dis/dis.h"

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
    .options = &DIS_OPTIONS,
    .settings_percent = 15,
    .stock_command = dis_stock_command,
    .open = dis_open,
    .run = dis_run,
};
