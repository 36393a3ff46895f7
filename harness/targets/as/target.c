#include "harness/targets/as/as.h"

const Target target_as = {
    .name = "as",
    .summary = "SPIRV-Tools assembler",
    .family = SPIRV_TOOLS_FAMILY,
    .libraries = SPIRV_TOOLS_LIBRARIES,
    .entry_symbol = "spvTextToBinaryWithOptions",
    .install_hint = SPIRV_TOOLS_HINT,
    .language = LANGUAGE_SPIRV_TEXT,
    .is_usual_reader = true,
    .output_extension = ".spv",
    .cares = CARES_ANY_INPUT,
    .mix = {.preserving_percent = 30},
    .seed_folders = {"spirv"},
    .options = &AS_OPTIONS,
    .settings_percent = 5,
    .stock_command = as_stock_command,
    .open = as_open,
    .run = as_run,
};
