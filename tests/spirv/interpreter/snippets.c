#include "tests/spirv/interpreter/snippets.h"

#include "base/files.h"
#include "base/memory.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

static const char SHADER[] =
    "OpCapability Shader; OpCapability Geometry; OpCapability Tessellation;"
    "OpCapability GroupNonUniformArithmetic; OpCapability GroupNonUniformShuffle;"
    "OpCapability DemoteToHelperInvocation; OpCapability VariablePointers;";
static const char SHADER_IMPORTS[] =
    "OpExtension \"SPV_EXT_demote_to_helper_invocation\";"
    "OpExtension \"SPV_KHR_no_integer_wrap_decoration\";"
    "%std = OpExtInstImport \"GLSL.std.450\"; OpMemoryModel Logical GLSL450;";
static const char COMPUTE[] =
    "OpEntryPoint GLCompute %main \"main\"; OpExecutionMode %main LocalSize 1 1 1";
static const char KERNEL[] = "OpCapability Kernel; OpCapability Addresses;"
                             "%std = OpExtInstImport \"OpenCL.std\";"
                             "OpMemoryModel Physical64 OpenCL; OpEntryPoint Kernel %main \"main\"";

static void declare_types(Buffer *text, bool is_kernel) {
    static const char *const scalars[][2] = {
        {"bool", "Bool"},    {"u8", "Int 8 0"},   {"u16", "Int 16 0"}, {"u32", "Int 32 0"},
        {"u64", "Int 64 0"}, {"f16", "Float 16"}, {"f32", "Float 32"}, {"f64", "Float 64"},
        {"i8", "Int 8 1"},   {"i32", "Int 32 1"}, {"i64", "Int 64 1"}};
    buffer_append_text(text, "%void = OpTypeVoid;");
    for (size_t i = 0; i < COUNT_OF(scalars) && !(is_kernel && *scalars[i][0] == 'i'); i++) {
        const char *name = scalars[i][0];
        buffer_printf(text, "%%%s = OpType%s; %%p%s = OpTypePointer Function %%%s;", name,
                      scalars[i][1], name, name);
        for (int lanes = 2; lanes <= 4; lanes++)
            buffer_printf(text, "%%v%d%s = OpTypeVector %%%s %d;", lanes, name, name, lanes);
    }
    buffer_append_text(text, is_kernel ? "%global = OpTypePointer CrossWorkgroup %u32;"
                                         "%signature = OpTypeFunction %void %global %f32;"
                                       : "%m2f32 = OpTypeMatrix %v2f32 2;"
                                         "%signature = OpTypeFunction %void;");
}

// Returns the constant's number.
static size_t declare_scalar(const char *type, const char *value, Buffer *constants) {
    size_t number = constants->size;
    if (text_equal(value, "undef"))
        buffer_printf(constants, "%%c%zu = OpUndef %%%s;", number, type);
    else if (text_equal(type, "bool"))
        buffer_printf(constants, "%%c%zu = OpConstant%s %%bool;", number,
                      *value == '1' ? "True" : "False");
    else
        buffer_printf(constants, "%%c%zu = OpConstant %%%s %s;", number, type, value);
    return number;
}

static size_t declare_constant(const TextList *words, Buffer *constants) {
    const char *type = words->items[0];
    if (*type != 'v')
        return declare_scalar(type, words->items[1], constants);
    Buffer lanes = {0};
    for (size_t i = 1; i < words->count; i++)
        buffer_printf(&lanes, " %%c%zu", declare_scalar(type + 2, words->items[i], constants));
    size_t number = constants->size;
    buffer_printf(constants, "%%c%zu = OpConstantComposite %%%s%s;", number, type,
                  buffer_text(&lanes));
    buffer_free(&lanes);
    return number;
}

static void expand_constants(const char *code, Buffer *expanded, Buffer *constants) {
    for (const char *open; code && (open = strchr(code, '[')); code = strchr(open, ']') + 1) {
        TextList words = {0};
        text_list_split(&words, path_format("%.*s", (int)strcspn(open + 1, "]"), open + 1).text,
                        " ");
        buffer_printf(expanded, "%.*s%%c%zu", (int)(open - code), code,
                      declare_constant(&words, constants));
        text_list_free(&words);
    }
    buffer_printf(expanded, "%s;", code ? code : "");
}

Buffer snippet_module(const Snippet *snippet) {
    Buffer text = {0}, rest = {0};
    buffer_printf(&text,
                  "OpCapability Int8; OpCapability Int16; OpCapability Int64;"
                  "OpCapability Float16; OpCapability Float64; %s%s; %s%s; %s;",
                  snippet->is_kernel ? "" : SHADER,
                  snippet->capabilities ? snippet->capabilities : "",
                  snippet->is_kernel ? "" : SHADER_IMPORTS,
                  snippet->is_kernel ? KERNEL
                  : snippet->entry   ? snippet->entry
                                     : COMPUTE,
                  snippet->annotations ? snippet->annotations : "");
    declare_types(&text, snippet->is_kernel);
    expand_constants(snippet->globals, &rest, &text);
    expand_constants(snippet->functions, &rest, &text);
    buffer_printf(&rest, "%%main = OpFunction %%void None %%signature; %s %%entry = OpLabel;",
                  snippet->is_kernel ? "%buffer = OpFunctionParameter %global;"
                                       "%scalar = OpFunctionParameter %f32;"
                                     : "");
    expand_constants(snippet->body, &rest, &text);
    buffer_printf(&text, "%s OpReturn; OpFunctionEnd", buffer_text(&rest));
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = text.data[i] == ';' ? '\n' : text.data[i];
    buffer_resize(&rest, 0);
    buffer_printf(&rest, "; Version: 1.%u\n%s", snippet->minor ? snippet->minor : 3,
                  buffer_text(&text));
    Buffer module = assemble(buffer_text(&rest));
    const Outcome *outcome = validate(buffer_bytes(&module), "");
    cr_expect_eq(outcome->verdict, VERDICT_ACCEPTED, "%s: %s", snippet->body, outcome->message);
    buffer_free(&text);
    buffer_free(&rest);
    return module;
}

void snippet_run(const Snippet *snippet, Invocation *invocation) {
    Buffer module = snippet_module(snippet);
    Interpreter *interpreter = interpreter_create();
    interpreter_load(interpreter, buffer_bytes(&module));
    RunOptions options = {WORDS(5, 2, 7), .wants_trace = true, .is_portable = snippet->is_portable};
    interpreter_run(interpreter, interpreter_entry(interpreter, 0), &options, invocation);
    interpreter_free(interpreter);
    buffer_free(&module);
}

static void describe_briefly(Number number, Buffer *text) {
    if (number.certainty >= VALUE_INEXACT) {
        buffer_append_text(text, certainty_name(number.certainty));
        return;
    }
    Buffer whole = {0};
    number_describe(number, &whole);
    buffer_append(text, whole.data, strcspn(buffer_text(&whole), " "));
    buffer_free(&whole);
}

static void describe_last_value(const Invocation *invocation, Buffer *text) {
    size_t count = invocation->trace_count;
    while (count > 1 && invocation->trace[count - 1].lane_count == 0)
        count--;
    const TraceStep *step = &invocation->trace[count - 1];
    for (size_t i = 0; i < step->lane_count; i++) {
        buffer_append_text(text, i ? " " : "");
        describe_briefly(step->lanes[i], text);
    }
}

static void describe_writes(const Invocation *invocation, Buffer *text) {
    for (size_t i = 0; i < invocation->write_count; i++) {
        buffer_append_text(text, i ? "; " : "");
        port_describe(&invocation->writes[i].port, text);
        buffer_append_text(text, " = ");
        describe_briefly(invocation->writes[i].value, text);
    }
}

static void expect_each(const Snippet *snippets, size_t count,
                        void (*describe)(const Invocation *, Buffer *)) {
    Invocation invocation = {0};
    for (const Snippet *snippet = snippets; snippet < snippets + count; snippet++) {
        Buffer text = {0};
        snippet_run(snippet, &invocation);
        const Stop *stop = &invocation.stop;
        if (stop->cause == CAUSE_NONE)
            describe(&invocation, &text);
        else
            buffer_printf(&text, "%s%s%s", stop_cause_name(stop->cause), *stop->detail ? ": " : "",
                          stop->detail);
        cr_expect_str_eq(buffer_text(&text), snippet->expected, "%s\ngives '%s', and not '%s'",
                         snippet->body, buffer_text(&text), snippet->expected);
        buffer_free(&text);
    }
    invocation_free(&invocation);
}

void expect_values(const Snippet *snippets, size_t count) {
    expect_each(snippets, count, describe_last_value);
}

void expect_writes(const Snippet *snippets, size_t count) {
    expect_each(snippets, count, describe_writes);
}
