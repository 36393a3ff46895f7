#include "harness/targets/shared/validator_options.h"
#include "harness/targets/val/val.h"

static struct {
    void (*set_friendly_names)(spv_validator_options, bool); // NULL before 2022.4
    spv_result_t (*validate)(spv_const_context, spv_const_validator_options, spv_const_binary,
                             spv_diagnostic *);
} api;

bool val_open(const ToolLibrary *library, Error *error) {
    Error optional;
    tool_bind(library, "spvValidatorOptionsSetFriendlyNames", &api.set_friendly_names, &optional);
    return spirv_tools_open(library, error) && validator_options_open(library, error) &&
           tool_bind(library, "spvValidateWithOptions", &api.validate, error);
}

void val_run(const ToolRequest *request, ToolReply *reply) {
    FlagList flags;
    flags_read(&VAL_OPTIONS, request->settings, &flags);
    spv_context context = spirv_tools_context(request->settings->environment, reply);
    spv_validator_options options = context ? validator_options_create(&flags, reply) : NULL;
    if (!options)
        return;
    // spirv-val always has friendly names. They cost a pass over the module, and change only how a
    // message spells ids, so fuzzing does without.
    if (api.set_friendly_names)
        api.set_friendly_names(options, request->is_full);
    spv_const_binary_t binary = {(const uint32_t *)request->input.data,
                                 request->input.size / sizeof(uint32_t)};
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = api.validate(context, options, &binary, &diagnostic);
    spirv_tools_conclude(reply, result, diagnostic);
    reply->input_validity = result == SPV_SUCCESS ? VALIDITY_VALID : VALIDITY_INVALID;
    validator_options_destroy(options);
}
