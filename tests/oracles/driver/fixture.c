#include "tests/oracles/driver/fixture.h"

Observer *open_observer(const Subject *subject) {
    Error error;
    Observer *observer = observer_open(subject, false, &error);
    cr_assert(observer, "%s", error.text);
    return observer;
}

const Observation *idle_observation(Observer *observer) {
    return &observer_run(observer, (Bytes){0}, RUN_QUICK)->observation;
}

Buffer compute_shader(const char *preamble, const char *declarations, const char *body) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.3\nOpCapability Shader %s OpMemoryModel Logical GLSL450\n"
                  "OpEntryPoint GLCompute %%main \"main\" OpExecutionMode %%main LocalSize 1 1 1\n"
                  "OpDecorate %%block Block OpMemberDecorate %%block 0 Offset 0\n"
                  "OpDecorate %%inputs DescriptorSet 0 OpDecorate %%inputs Binding 0\n"
                  "OpDecorate %%results DescriptorSet 0 OpDecorate %%results Binding 1\n"
                  "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void %%bool = OpTypeBool\n"
                  "%%uint = OpTypeInt 32 0 %%float = OpTypeFloat 32 %%zero = OpConstant %%uint 0\n"
                  "%%block = OpTypeStruct %%uint %%to_block = OpTypePointer StorageBuffer %%block\n"
                  "%%to_uint = OpTypePointer StorageBuffer %%uint\n"
                  "%%inputs = OpVariable %%to_block StorageBuffer\n"
                  "%%results = OpVariable %%to_block StorageBuffer\n%s\n"
                  "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
                  "%%in = OpAccessChain %%to_uint %%inputs %%zero\n"
                  "%%out = OpAccessChain %%to_uint %%results %%zero\n%s\nOpReturn OpFunctionEnd\n",
                  preamble, declarations, body);
    Buffer module = assemble(buffer_text(&text));
    buffer_free(&text);
    return module;
}
