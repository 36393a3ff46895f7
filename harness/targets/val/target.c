#include "harness/targets/val/val.h"

extern const Profile val_profile;

const Target target_val = {
    .name = "val",
    .summary = "SPIRV-Tools validator",
    .family = SPIRV_TOOLS_FAMILY,
    .libraries = SPIRV_TOOLS_LIBRARIES,
    .entry_symbol = "spvValidateWithOptions",
    .library_precedence = 4,
    .install_hint = SPIRV_TOOLS_HINT,
    .language = LANGUAGE_SPIRV,
    .is_usual_reader = true,
    .cares = CARES_ANY_INPUT,
    .profile = &val_profile,
    .helpers = {NEWEST_VALIDATOR,
                OWN_VALIDATOR,
                {ROLE_OLDER_VALIDATOR, &target_val, HELPER_OLDER_RELEASES}},
    .mix = {.preserving_percent = 14, .chooses_environment = true},
    .producers = {{&target_llvm_to_spirv, PRODUCER_NEWEST, KERNEL_IR_SEEDS, .percent = 5,
                   .cost = 60},
                  {&target_llc, PRODUCER_NEWEST, BACKEND_IR_SEEDS, .percent = 3, .cost = 90}},
    .seed_folders = {"spirv"},
    .runs_batches = true,
    .rule_function = "_ZN8spvtools3val17ValidationState_t4diagE",
    .options = &VAL_OPTIONS,
    .settings_percent = 5,
    .stock_command = val_stock_command,
    .open = val_open,
    .run = val_run,
};
