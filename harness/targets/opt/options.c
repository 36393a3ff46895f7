#include "base/memory.h"
#include "harness/targets/opt/opt.h"
#include "harness/targets/shared/validator_options.h"

#define PASS_DRAWN(how_often) .group = OPT_PASS, .repeats = true, .weight = (how_often)
#define PASS PASS_DRAWN(4)
// Most modules have nothing for it to do.
#define NARROW_PASS PASS_DRAWN(2)
#define SYNONYM PASS_DRAWN(0)
// Never drawn, since upstream has removed them.
#define INSTRUMENTATION PASS_DRAWN(0), .is_unlisted = true, .changes = &INSTRUMENTS
#define SIZE .kind = VALUE_NUMBER, .most = INT32_MAX, .samples = "1|2|3|4|5|8|20|100"
#define ID "[0-9]{1,9}"

static const ToolOption OPTIONS[] = {
    {ORDINARY_RECIPE, .group = OPT_RECIPE, .repeats = true, .weight = 1},
    {"-Os", .group = OPT_RECIPE, .repeats = true, .weight = 1},
    {LEGALIZE_HLSL, .group = OPT_RECIPE, .repeats = true, .weight = 1},
    {NO_PASSES, .role = OPTION_IS_OWN},

    {"--amd-ext-to-khr", PASS},
    {"--ccp", PASS},
    {"--cfg-cleanup", PASS},
    {"--code-sink", PASS, .is_unlisted = true},
    {"--combine-access-chains", PASS},
    {"--compact-ids", PASS},
    {"--convert-local-access-chains", PASS},
    {"--convert-relaxed-to-half", PASS},
    {"--copy-propagate-arrays", PASS},
    {"--descriptor-scalar-replacement", PASS, .changes = &RESHAPES_RESOURCES},
    {"--eliminate-dead-branches", PASS},
    {"--eliminate-dead-code-aggressive", PASS},
    {"--eliminate-dead-const", PASS},
    {"--eliminate-dead-functions", PASS},
    {"--eliminate-dead-input-components", PASS},
    {"--eliminate-dead-inserts", PASS},
    {"--eliminate-dead-members", PASS, .is_unlisted = true},
    {"--eliminate-dead-variables", PASS},
    {"--eliminate-local-single-block", PASS},
    {"--eliminate-local-single-store", PASS},
    {"--fix-func-call-param", PASS},
    {"--fix-storage-class", PASS, .is_unlisted = true},
    {"--flatten-decorations", PASS},
    {"--fold-spec-const-op-composite", PASS},
    {"--freeze-spec-const", PASS},
    {"--graphics-robust-access", PASS},
    {"--if-conversion", PASS},
    {"--inline-entry-points-exhaustive", PASS},
    {"--inline-entry-points-opaque", PASS, .is_unlisted = true},
    {"--interpolate-fixup", PASS, .is_unlisted = true},
    {"--local-redundancy-elimination", PASS},
    {"--loop-invariant-code-motion", PASS},
    {"--loop-peeling", PASS},
    {"--loop-unroll", PASS},
    {"--loop-unswitch", PASS},
    {"--merge-blocks", PASS},
    {"--merge-return", PASS},
    {"--private-to-local", PASS},
    {"--redundancy-elimination", PASS},
    {"--relax-float-ops", PASS, .changes = &LOWERS_PRECISION},
    {"--remove-dont-inline", PASS, .is_unlisted = true},
    {"--remove-duplicates", PASS},
    {"--remove-unused-interface-variables", PASS},
    {"--replace-desc-array-access-using-var-index", PASS},
    {"--replace-invalid-opcode", PASS},
    {"--simplify-instructions", PASS},
    {"--spread-volatile-semantics", PASS},
    {"--ssa-rewrite", PASS},
    {"--strength-reduction", PASS},
    {"--strip-debug", PASS},
    {"--strip-nonsemantic", PASS},
    {"--unify-const", PASS},
    {"--upgrade-memory-model", PASS},
    {"--vector-dce", PASS},
    {"--workaround-1209", PASS},
    {"--wrap-opkill", PASS},

    {"--loop-fission", PASS, SIZE, .least = 1},
    {"--loop-fusion", PASS, SIZE, .least = 1},
    {"--loop-unroll-partial", PASS, SIZE, .least = 1},
    {"--scalar-replacement", PASS, SIZE, .value_is_optional = true},
    {"--reduce-load-size", PASS, .kind = VALUE_TEXT, .pattern = "[.0-9]+",
     .value_is_optional = true, .samples = "0.1|0.5|1.1"},
    {"--set-spec-const-default-value", NARROW_PASS, .kind = VALUE_LIST,
     .pattern = ID ":[-+.[:alnum:]]+", .separator = ' ', .is_separate = true,
     .samples = "7:2.5|0:1", .code = NAMES_SPEC_CONSTANTS, .changes = &CHANGES_SPEC_DEFAULTS},
    {"--convert-to-sampled-image", NARROW_PASS, .kind = VALUE_LIST, .pattern = ID ":" ID,
     .separator = ' ', .samples = "1:5|0:0", .code = NAMES_IMAGES, .changes = &RESHAPES_RESOURCES},
    {"--switch-descriptorset", PASS_DRAWN(1), .kind = VALUE_TEXT, .pattern = ID ":" ID,
     .since = "2023.5", .samples = "0:1", .code = NAMES_DESCRIPTOR_SET,
     .changes = &CHANGES_BINDINGS},
    {STRUCT_PACKING, NARROW_PASS, .kind = VALUE_TEXT,
     .pattern =
         "[[:alnum:]_.$]+:((std140|std430|scalar)(EnhancedLayout)?|hlslCbuffer(PackOffset)?)",
     .since = "2024.4", .samples = "Block:std140", .code = NAMES_STRUCT,
     .changes = &CHANGES_OFFSETS},
    // Adding it to a module that was not written for it only asks for invalid output.
    {"--modify-maximal-reconvergence", PASS_DRAWN(1), .kind = VALUE_CHOICE, .choices = "add|remove",
     .samples = "remove", .since = "2024.1"},

    {"--canonicalize-ids", NARROW_PASS, .since = "2025.3"},
    {"--convert-to-untyped", NARROW_PASS, .since = "2026.4", .is_unlisted = true},
    {"--descriptor-array-scalar-replacement", NARROW_PASS, .since = "2024.4",
     .changes = &RESHAPES_RESOURCES},
    {"--descriptor-composite-scalar-replacement", NARROW_PASS, .since = "2024.4",
     .changes = &RESHAPES_RESOURCES},
    {"--fix-opextinst-opcodes", NARROW_PASS, .since = "2024.3", .is_unlisted = true},
    {"--legalize-multidim-array", NARROW_PASS, .since = "2026.2"},
    {"--resolve-binding-conflicts", NARROW_PASS, .since = "2025.2", .changes = &CHANGES_BINDINGS},
    {"--split-combined-image-sampler", NARROW_PASS, .since = "2025.2",
     .changes = &RESHAPES_RESOURCES},
    {"--trim-capabilities", PASS, .since = "2024.1"},

    {"--eliminate-insert-extract", SYNONYM},
    {"--eliminate-local-multi-store", SYNONYM},
    {"--strip-reflect", SYNONYM},
    {"--inst-bindless-check", INSTRUMENTATION, .until = "2024.2"},
    {"--inst-buff-addr-check", INSTRUMENTATION, .until = "2024.2"},
    {"--inst-buff-oob-check", INSTRUMENTATION, .until = "2024.2"},
    {"--inst-desc-idx-check", INSTRUMENTATION, .until = "2024.2"},
    {"--inst-debug-printf", INSTRUMENTATION, .until = "2024.4"},

    {PRESERVE_BINDINGS, .group = OPT_SWITCH, .weight = 3},
    {PRESERVE_SPEC_CONSTANTS, .group = OPT_SWITCH, .weight = 3},
    {PRESERVE_INTERFACE, .group = OPT_SWITCH, .since = "2024.1", .weight = 3},
    {VALIDATE_AFTER_ALL, .group = OPT_SWITCH, .weight = 2},
    {SKIP_VALIDATION, .group = OPT_SWITCH, .weight = 1},
    {PEELING_THRESHOLD, .group = OPT_SWITCH, SIZE, .least = 1, .weight = 1},
    {MAX_ID_BOUND, .group = OPT_VALIDATOR, VALIDATOR_LIMIT(max_id_bound), .least = 0x3fffff,
     .most = INT32_MAX, .samples = "4194304", .weight = 1},
    SHARED_VALIDATOR_OPTIONS(.group = OPT_VALIDATOR, .weight = 1),
    {TARGET_ENV_OPTION, .group = OPT_ENVIRONMENT,
     .samples = "vulkan1.1|vulkan1.2|vulkan1.3|spv1.4|spv1.6|opengl4.5", .weight = 1},
    {"-o", OUTPUT_FIELDS, .is_unlisted = true},
};

static const OmittedOptions OMITTED[] = {
    HELP_AND_VERSION,
    {"-Oconfig", NAMES_A_FILE},
    {"--print-all|--time-report", ONLY_PRINTS},
};

bool opt_implies_recipe(const FlagList *flags) {
    for (size_t i = 0; i < flags->count; i++)
        if (flags->items[i].option->group != OPT_VALIDATOR)
            return false;
    return true;
}

static bool implies_recipe(const Settings *settings) {
    FlagList flags;
    flags_read(&OPT_OPTIONS, settings, &flags);
    return opt_implies_recipe(&flags);
}

// Without its last pass, a list would grow into the whole recipe.
static bool allows_change(const Settings *before, const Settings *after) {
    return implies_recipe(before) || !implies_recipe(after);
}

static void add_stock_defaults(const StockProgram *program, const Build *build,
                               Settings *settings) {
    (void)program;
    (void)build;
    if (implies_recipe(settings))
        settings_add_flag(settings, NO_PASSES);
}

const OptionTable OPT_OPTIONS = {
    .programs = {{.name = "spirv-opt"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .vary = opt_vary,
    .allows_change = allows_change,
    .add_stock_defaults = add_stock_defaults,
};

bool opt_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command) {
    bool installed = spirv_tools_command(build, &OPT_OPTIONS, settings, command);
    if (implies_recipe(settings))
        text_list_add(command, ORDINARY_RECIPE);
    command_add_files(command, input, output);
    return installed;
}

void opt_validator_flags(const Settings *settings, bool of_output, Settings *validator) {
    FlagList flags;
    flags_read(&OPT_OPTIONS, settings, &flags);
    for (const Flag *flag = flags.items; flag < flags.items + flags.count; flag++)
        if (flag->option->group == OPT_VALIDATOR)
            flag_add(validator, flag->option, flag->value);
    if (!of_output && flags_find(&flags, LEGALIZE_HLSL))
        settings_add_flag(validator, BEFORE_HLSL_LEGALIZATION);
    // The user chooses the rule, which need not be the environment's.
    if (of_output && flags_find(&flags, STRUCT_PACKING))
        settings_add_flag(validator, SKIP_BLOCK_LAYOUT);
}

bool opt_skips_validation(const Settings *settings) {
    return settings_has_flag(settings, SKIP_VALIDATION);
}
