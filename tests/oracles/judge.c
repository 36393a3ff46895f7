#include "tests/oracles/judge.h"

Judged judge_input(const char *subject_name, Buffer input, const char *flags) {
    Subject subject = require_subject(subject_name);
    Error error;
    Observer *observer = observer_open(&subject, false, &error);
    cr_assert(observer, "%s", error.text);
    Settings settings = {0};
    settings_extract(subject.target->language, buffer_bytes(&input), &settings, NULL);
    TEXT_COPY(settings.flags, flags);
    const RunResult *result =
        observer_run_with(observer, buffer_bytes(&input), &settings, RUN_FULL);
    Judged judged = {.verdict = result->observation.tool->verdict,
                     .validity = result->observation.input_validity,
                     .comparison = result->comparison};
    judged.suppression =
        result->suppressed.count ? result->suppressed.items[0].suppression->name : "";
    if (result->faults.count)
        judged.fault = first_fault(result);

    const char *name = "input.spv";
    StockScript script = stock_script(&subject, result, fault_list_first(&result->faults), name);
    Buffer output = {0};
    judged.stock = stock_check(&script, name, buffer_bytes(&input), &output);
    buffer_free(&output);
    stock_script_free(&script);
    observer_close(observer);
    buffer_free(&input);
    return judged;
}

Buffer known_case(const char *file_name) {
    if (text_starts_with(file_name, "raw-chain"))
        require_subject("as@2026.4");
    return load_input(path_format("corpus/regression/cases/%s", file_name).text);
}

Buffer shader(const char *declarations, const char *body, const char *functions) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; SPIR-V\n; Version: 1.3\n"
                  "OpCapability Shader OpCapability Int64 OpCapability VariablePointers\n"
                  "%%glsl = OpExtInstImport \"GLSL.std.450\"\n"
                  "OpMemoryModel Logical GLSL450\n"
                  "OpEntryPoint GLCompute %%main \"main\"\n"
                  "OpExecutionMode %%main LocalSize 1 1 1\n"
                  "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void %%bool = OpTypeBool\n"
                  "%%uint = OpTypeInt 32 0 %%int = OpTypeInt 32 1 %%long = OpTypeInt 64 1\n"
                  "%%float = OpTypeFloat 32 %%uint2 = OpTypeVector %%uint 2\n"
                  "%%true = OpConstantTrue %%bool %%zero = OpConstant %%uint 0\n"
                  "%%one = OpConstant %%uint 1 %%minus = OpConstant %%int -1\n"
                  "%%wide = OpConstant %%long 1 %%half = OpConstant %%float 0.5\n"
                  "%%pair = OpConstantNull %%uint2\n"
                  "%s\n%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
                  "%s\nOpReturn OpFunctionEnd\n%s\n",
                  declarations, body, functions);
    Buffer module = assemble(buffer_text(&text));
    buffer_free(&text);
    return module;
}

Buffer kernel(const char *preamble, const char *declarations, const char *body) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.0\nOpCapability Addresses OpCapability Kernel\n%s\n"
                  "OpMemoryModel Physical64 OpenCL OpEntryPoint Kernel %%main \"k\"\n%s\n"
                  "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
                  "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
                  "%s\nOpReturn OpFunctionEnd\n",
                  preamble, declarations, body);
    Buffer module = assemble(buffer_text(&text));
    buffer_free(&text);
    return module;
}
