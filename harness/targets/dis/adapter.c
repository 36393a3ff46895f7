#include "harness/targets/dis/dis.h"

static struct {
    spv_result_t (*disassemble)(spv_const_context, const uint32_t *, size_t, uint32_t, spv_text *,
                                spv_diagnostic *);
    void (*destroy_text)(spv_text);
} api;

bool dis_open(const ToolLibrary *library, Error *error) {
    return spirv_tools_open(library, error) &&
           tool_bind(library, "spvBinaryToText", &api.disassemble, error) &&
           tool_bind(library, "spvTextDestroy", &api.destroy_text, error);
}

void dis_run(const ToolRequest *request, ToolReply *reply) {
    FlagList flags;
    spv_context context = spirv_tools_context(DIS_ENVIRONMENT, reply);
    if (!context ||
        !flags_read_for_run(&DIS_OPTIONS, spirv_tools_release(), request, &flags, reply))
        return;
    uint32_t options = dis_text_options(&flags);
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    spv_result_t result =
        api.disassemble(context, (const uint32_t *)request->input.data,
                        request->input.size / sizeof(uint32_t), options, &text, &diagnostic);
    spirv_tools_conclude(reply, result, diagnostic);
    if (result == SPV_SUCCESS)
        tool_output(reply, text->str, text->length);
    api.destroy_text(text);
}
