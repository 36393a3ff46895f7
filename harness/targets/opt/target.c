#include "harness/targets/opt/opt.h"

extern const Profile opt_profile;

const Target target_opt = {
    .name = "opt",
    .summary = "spirv-opt: single passes, pass lists and recipes",
    .family = SPIRV_TOOLS_FAMILY,
    .libraries = {"libSPIRV-Tools-opt.so"},
    .entry_symbol = "_ZN8spvtools9OptimizerC1E14spv_target_env",
    .shim = "shim-opt.so",
    .library_precedence = 2,
    .install_hint = SPIRV_TOOLS_HINT,
    .language = LANGUAGE_SPIRV,
    .output_extension = ".spv",
    .cares = CARES_VALID_ONLY,
    .profile = &opt_profile,
    .helpers = {NEWEST_VALIDATOR,
                OWN_VALIDATOR,
                {ROLE_PASS_RUNNER, &target_opt, HELPER_SAME_BUILD},
                LAVAPIPE_IF_INSTALLED},
    .shared_code = {{&target_opt, NO_PASSES},
                    {&target_opt, "--simplify-instructions"}}, // many passes fold instructions
    .validator_flags = opt_validator_flags,
    .skips_validation = opt_skips_validation,
    .loading_flags = SKIP_VALIDATION,
    .mix = {.flavour = FLAVOUR_SHADER, .preserving_percent = 95},
    .producers = {{&target_llvm_to_spirv, PRODUCER_NEWEST, KERNEL_IR_SEEDS, .percent = 1,
                   .cost = 5},
                  {&target_llc, PRODUCER_NEWEST, BACKEND_IR_SEEDS, .percent = 1, .cost = 8},
                  {&target_opt, PRODUCER_SAME_BUILD, .percent = 3, .cost = 1}},
    .seed_folders = {"spirv"},
    .options = &OPT_OPTIONS,
    .settings_percent = 40,
    .stock_command = opt_stock_command,
    .open = opt_open,
    .run = opt_run,
};
