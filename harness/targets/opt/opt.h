// spirv-opt: single passes, lists of them, and the recipes.
#pragma once

#include "harness/options/flags.h"
#include "harness/targets/shared/spirv_tools.h"

#define ORDINARY_RECIPE "-O"
#define NO_PASSES "--no-passes"
#define LEGALIZE_HLSL "--legalize-hlsl"
#define STRUCT_PACKING "--struct-packing"
#define PRESERVE_BINDINGS "--preserve-bindings"
#define PRESERVE_SPEC_CONSTANTS "--preserve-spec-constants"
#define PRESERVE_INTERFACE "--preserve-interface"
#define VALIDATE_AFTER_ALL "--validate-after-all"
#define SKIP_VALIDATION "--skip-validation"
#define MAX_ID_BOUND "--max-id-bound"
#define PEELING_THRESHOLD "--loop-peeling-threshold"

// The groups of the table.
enum {
    OPT_PASS = 1,
    OPT_RECIPE = 2,
    OPT_SWITCH = 4, // changes how passes run
    OPT_VALIDATOR = 8,
    OPT_ENVIRONMENT = 16,
};

// The `code` of a pass whose argument names a part of the module.
enum { NAMES_SPEC_CONSTANTS = 1, NAMES_IMAGES, NAMES_DESCRIPTOR_SET, NAMES_STRUCT };

extern const OptionTable OPT_OPTIONS;
bool opt_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command);
// Whether the flags, being at most the validator's, stand for the ordinary recipe.
bool opt_implies_recipe(const FlagList *flags);
void opt_validator_flags(const Settings *settings, bool of_output, Settings *validator);
bool opt_skips_validation(const Settings *settings);
void opt_vary(const Variation *variation);

bool opt_open(const ToolLibrary *library, Error *error);
void opt_run(const ToolRequest *request, ToolReply *reply);
