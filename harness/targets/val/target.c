// The validator of SPIRV-Tools, under every environment and option.
#include "base/memory.h"
#include "harness/options/vary.h"
#include "harness/targets/shared/spirv_tools.h"

#include <stdlib.h>
#include <string.h>

// A flag of spirv-val and the function behind it, which older builds may lack.
typedef struct {
    const char *flag;
    const char *setter;
} Switch;

static const Switch SWITCHES[] = {
    {"--relax-logical-pointer", "spvValidatorOptionsSetRelaxLogicalPointer"},
    {"--relax-struct-store", "spvValidatorOptionsSetRelaxStoreStruct"},
    {"--relax-block-layout", "spvValidatorOptionsSetRelaxBlockLayout"},
    {"--uniform-buffer-standard-layout", "spvValidatorOptionsSetUniformBufferStandardLayout"},
    {"--scalar-block-layout", "spvValidatorOptionsSetScalarBlockLayout"},
    {"--workgroup-scalar-block-layout", "spvValidatorOptionsSetWorkgroupScalarBlockLayout"},
    {"--skip-block-layout", "spvValidatorOptionsSetSkipBlockLayout"},
    {"--before-hlsl-legalization", "spvValidatorOptionsSetBeforeHlslLegalization"},
    {"--allow-localsizeid", "spvValidatorOptionsSetAllowLocalSizeId"},
    {"--allow-offset-texture-operand", "spvValidatorOptionsSetAllowOffsetTextureOperand"},
    {"--allow-vulkan-32-bit-bitwise", "spvValidatorOptionsSetAllowVulkan32BitBitwise"},
};

// Spelled FLAG=N, and indexed by spv_validator_limit.
static const char *const LIMITS[] = {"--max-struct-members",
                                     "--max-struct-depth",
                                     "--max-local-variables",
                                     "--max-global-variables",
                                     "--max-switch-branches",
                                     "--max-function-args",
                                     "--max-control-flow-nesting-depth",
                                     "--max-access-chain-indexes",
                                     "--max-id-bound"};

typedef void (*SetSwitch)(spv_validator_options, bool);

static struct {
    spv_validator_options (*create_options)(void);
    void (*destroy_options)(spv_validator_options);
    void (*set_limit)(spv_validator_options, spv_validator_limit, uint32_t);
    SetSwitch set_friendly_names;
    SetSwitch set_switch[COUNT_OF(SWITCHES)];
    spv_result_t (*validate)(spv_const_context, spv_const_validator_options, spv_const_binary,
                             spv_diagnostic *);
} api;

static bool parse_limit(const char *flag, size_t *limit, uint32_t *value) {
    size_t length = strcspn(flag, "=");
    const char *digits = flag + length + (flag[length] == '=');
    size_t digit_count = strspn(digits, "0123456789");
    if (!digit_count || digit_count > 9 || digits[digit_count])
        return false;
    *value = (uint32_t)strtoul(digits, NULL, 10);
    for (*limit = 0; *limit < COUNT_OF(LIMITS); ++*limit)
        if (strncmp(LIMITS[*limit], flag, length) == 0 && !LIMITS[*limit][length])
            return true;
    return false;
}

static size_t find_switch(const char *flag) {
    size_t index = 0;
    while (index < COUNT_OF(SWITCHES) && !text_equal(SWITCHES[index].flag, flag))
        index++;
    return index;
}

static bool knows_flag(const char *flag) {
    size_t limit;
    uint32_t value;
    return find_switch(flag) < COUNT_OF(SWITCHES) || parse_limit(flag, &limit, &value);
}

static void vary_settings(Random *random, Settings *settings) {
    size_t flag_count = settings_flag_count(settings);
    if (random_percent(random, 60)) {
        options_set_drawn(&(Variation){.random = random, .settings = settings},
                          &(ToolOption){TARGET_ENV_OPTION});
    } else if (random_below(random, 2) < flag_count) {
        settings_remove_flag(settings, random_below(random, flag_count));
    } else if (random_percent(random, 80)) {
        const char *flag = RANDOM_ITEM(random, SWITCHES).flag;
        if (!settings_has_flag(settings, flag))
            settings_add_flag(settings, flag);
    } else {
        char flag[64];
        const char *limit = RANDOM_ITEM(random, LIMITS);
        TEXT_FORMAT(flag, "%s=%u", limit, random_below(random, 4));
        settings_add_flag(settings, flag);
    }
}

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    (void)output;
    bool installed = spirv_tools_command(build, "spirv-val", settings, true, command);
    text_list_add(command, input);
    return installed;
}

static bool open_tool(const ToolLibrary *library, Error *error) {
    Error optional;
    tool_bind(library, "spvValidatorOptionsSetFriendlyNames", &api.set_friendly_names, &optional);
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        tool_bind(library, SWITCHES[i].setter, &api.set_switch[i], &optional);
    return spirv_tools_open(library, error) &&
           tool_bind(library, "spvValidatorOptionsCreate", &api.create_options, error) &&
           tool_bind(library, "spvValidatorOptionsDestroy", &api.destroy_options, error) &&
           tool_bind(library, "spvValidatorOptionsSetUniversalLimit", &api.set_limit, error) &&
           tool_bind(library, "spvValidateWithOptions", &api.validate, error);
}

static bool apply_flags(const Settings *settings, spv_validator_options options) {
    TextList flags = {0};
    if (settings->flags[0])
        settings_list_flags(settings, &flags);
    bool supported = true;
    for (size_t i = 0; supported && i < flags.count; i++) {
        size_t index = find_switch(flags.items[i]), limit;
        uint32_t value;
        if (index < COUNT_OF(SWITCHES) && api.set_switch[index])
            api.set_switch[index](options, true);
        else if (parse_limit(flags.items[i], &limit, &value))
            api.set_limit(options, (spv_validator_limit)limit, value);
        else
            supported = false;
    }
    text_list_free(&flags);
    return supported;
}

static void run(const ToolRequest *request, ToolReply *reply) {
    spv_context context = spirv_tools_context(request->settings->environment, reply);
    if (!context)
        return;
    spv_validator_options options = api.create_options();
    // Friendly names cost a pass over the module for each message.
    if (api.set_friendly_names)
        api.set_friendly_names(options, false);
    if (apply_flags(request->settings, options)) {
        spv_const_binary_t binary = {(const uint32_t *)request->input.data,
                                     request->input.size / sizeof(uint32_t)};
        spv_diagnostic diagnostic = NULL;
        spv_result_t result = api.validate(context, options, &binary, &diagnostic);
        spirv_tools_conclude(reply, result, diagnostic);
        reply->input_validity = result == SPV_SUCCESS ? VALIDITY_VALID : VALIDITY_INVALID;
    } else {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "this build lacks one of the options");
    }
    api.destroy_options(options);
}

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
    .mix = {.preserving_percent = 20, .chooses_environment = true},
    .seed_folders = {"spirv"},
    .runs_batches = true,
    .rule_function = "_ZN8spvtools3val17ValidationState_t4diagE",
    .knows_flag = knows_flag,
    .vary_settings = vary_settings,
    .settings_percent = 5,
    .stock_command = stock_command,
    .open = open_tool,
    .run = run,
};
