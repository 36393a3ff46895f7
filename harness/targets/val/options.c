#include "base/memory.h"
#include "harness/targets/shared/validator_options.h"
#include "harness/targets/val/val.h"

// Only small limits are ever reached.
#define LIMIT(limit) VALIDATOR_LIMIT(limit), .is_separate = true, .samples = "0|1|2|3", .weight = 1
#define LAYOUT(setter)                                                                             \
    .kind = VALUE_TEXT, .pattern = "[1-9][0-9]{0,8}:[1-9][0-9]{0,8}", .is_separate = true,         \
    .since = "2026.4", .samples = "4:4|16:16|24:8|32:64|3:3", .weight = 1,                         \
    VALIDATOR_SETTER(setter)

static const ToolOption OPTIONS[] = {
    {TARGET_ENV_OPTION, .is_separate = true, .weight = 80},
    SHARED_VALIDATOR_OPTIONS(.weight = 3),
    {"--uniform-buffer-standard-layout", VALIDATOR_SETTER(UniformBufferStandardLayout),
     .weight = 3},
    {"--allow-localsizeid", VALIDATOR_SETTER(AllowLocalSizeId), .weight = 3},
    {"--allow-offset-texture-operand", VALIDATOR_SETTER(AllowOffsetTextureOperand),
     .since = "2025.1", .weight = 3},
    {"--allow-vulkan-32-bit-bitwise", VALIDATOR_SETTER(AllowVulkan32BitBitwise), .since = "2025.1",
     .weight = 3},
    {"--max-struct-members", LIMIT(max_struct_members)},
    {"--max-struct-depth", LIMIT(max_struct_depth)},
    {"--max-local-variables", LIMIT(max_local_variables)},
    {"--max-global-variables", LIMIT(max_global_variables)},
    {"--max-switch-branches", LIMIT(max_switch_branches)},
    {"--max-function-args", LIMIT(max_function_args)},
    {"--max-control-flow-nesting-depth", LIMIT(max_control_flow_nesting_depth)},
    {"--max-access-chain-indexes", LIMIT(max_access_chain_indexes)},
    {"--max-id-bound", LIMIT(max_id_bound)},
    {"--buffer-descriptor-layout", LAYOUT(BufferDescriptorLayout)},
    {"--image-descriptor-layout", LAYOUT(ImageDescriptorLayout)},
    {"--sampler-descriptor-layout", LAYOUT(SamplerDescriptorLayout)},
    {"--tensor-descriptor-layout", LAYOUT(TensorDescriptorLayout)},
};

static const OmittedOptions OMITTED[] = {HELP_AND_VERSION};

const OptionTable VAL_OPTIONS = {
    .programs = {{.name = "spirv-val"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
};

bool val_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command) {
    (void)output;
    bool installed = spirv_tools_command(build, &VAL_OPTIONS, settings, command);
    text_list_add(command, input);
    return installed;
}
