#include "harness/targets/as/as.h"

static struct {
    spv_result_t (*assemble)(spv_const_context, const char *, size_t, uint32_t, spv_binary *,
                             spv_diagnostic *);
    void (*destroy_binary)(spv_binary);
} api;

bool as_open(const ToolLibrary *library, Error *error) {
    return spirv_tools_open(library, error) &&
           tool_bind(library, "spvTextToBinaryWithOptions", &api.assemble, error) &&
           tool_bind(library, "spvBinaryDestroy", &api.destroy_binary, error);
}

void as_run(const ToolRequest *request, ToolReply *reply) {
    spv_context context = spirv_tools_context(request->settings->environment, reply);
    if (!context)
        return;
    uint32_t options = settings_has_flag(request->settings, PRESERVE_NUMERIC_IDS)
                           ? SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS
                           : 0;
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = api.assemble(context, (const char *)request->input.data,
                                       request->input.size, options, &binary, &diagnostic);
    uint32_t line = diagnostic ? (uint32_t)diagnostic->position.line + 1 : 0;
    spirv_tools_conclude(reply, result, diagnostic);
    reply->position = line;
    reply->input_validity = result == SPV_SUCCESS ? VALIDITY_VALID : VALIDITY_INVALID;
    if (result == SPV_SUCCESS)
        tool_output(reply, binary->code, binary->wordCount * sizeof(uint32_t));
    api.destroy_binary(binary);
}
