// Modules that compilers have got wrong, with the right values, and the words of an input.
#include "base/files.h"
#include "base/memory.h"
#include "spirv/bundle.h"
#include "spirv/interpreter/inputs.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

#define OWN "corpus/regression/cases/"

static void expect_last_write(Bytes module, const char *words, const char *expected) {
    Interpreter *interpreter = interpreter_create();
    Invocation invocation = {0};
    InputWords input;
    Buffer text = {0};
    Error error;
    cr_assert(input_parse(words, &input, &error), "%s", error.text);
    interpreter_load(interpreter, module);
    interpreter_run(interpreter, interpreter_find_entry(interpreter, "main", GRAMMAR_ABSENT),
                    &(RunOptions){.input = input_words(&input)}, &invocation);
    if (invocation.write_count) {
        const PortWrite *last = &invocation.writes[invocation.write_count - 1];
        port_write_describe(&last->port, last->value, &text);
    }
    if (invocation.stop.cause != CAUSE_NONE)
        stop_describe(&invocation.stop, &text);
    cr_expect(strstr(buffer_text(&text), expected), "'%s' lacks '%s'", buffer_text(&text),
              expected);
    buffer_free(&text);
    invocation_free(&invocation);
    interpreter_free(interpreter);
}

Test(cases, each_gives_its_right_value) {
    static const char *const rows[][3] = {
        {OWN "cross-bitcast", "1,5", "binding 1 offset 4 = 5 "},
        {OWN "cross-fma", "2,3", "binding 0 offset 0 = 10 "},
        {OWN "dead-divisor-lane", "31,1,15,7,32,31", "binding 1 offset 128 = 1 "},
        {OWN "glslang-abs", "0", "binding 1 offset 0 = 1 "},
        {OWN "hoisted-load", "5", "binding 1 offset 0 = 15 "},
        {OWN "lost-store", "5", "binding 1 offset 0 = 15 "},
        {OWN "negate-sdiv-min", "2", "binding 1 offset 0 = 1073741824 "},
        {OWN "negate-sdiv-min", "0", "a divisor may be zero, at OpSDiv"},
        {OWN "negate-udiv", "7", "binding 1 offset 0 = 4294967294 "},
        {OWN "partial-unroll", "2", "binding 1 offset 0 = 2979 "},
        {OWN "smax-on-unsigned", "0", "binding 1 offset 0 = 4 "},
        {OWN "smod-overflow", "0", "binding 1 offset 0 = 1500000000 "},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Buffer module = load_input(path_format("%s.spvasm", rows[i][0]).text);
        expect_last_write(buffer_bytes(&module), rows[i][1], rows[i][2]);
        buffer_free(&module);
    }
}

#define LINKED(rest)                                                                               \
    "; Version: 1.2\nOpCapability Kernel\nOpCapability Addresses\nOpCapability Linkage\n"          \
    "OpMemoryModel Physical32 OpenCL\n" rest

Test(cases, a_bundle_runs_as_if_linked) {
    Buffer program = assemble(LINKED(
        "OpEntryPoint Kernel %main \"main\"\nOpDecorate %twice LinkageAttributes \"f\" Import\n"
        "%void = OpTypeVoid\n%u32 = OpTypeInt 32 0\n%global = OpTypePointer CrossWorkgroup %u32\n"
        "%signature = OpTypeFunction %void %global\n%unary = OpTypeFunction %u32 %u32\n"
        "%twice = OpFunction %u32 None %unary\n%x = OpFunctionParameter %u32\nOpFunctionEnd\n"
        "%main = OpFunction %void None %signature\n%p = OpFunctionParameter %global\n"
        "%l = OpLabel\n%a = OpLoad %u32 %p\n%b = OpFunctionCall %u32 %twice %a\n"
        "OpStore %p %b\nOpReturn\nOpFunctionEnd"));
    Buffer library =
        assemble(LINKED("OpDecorate %twice LinkageAttributes \"f\" Export\n%u32 = OpTypeInt 32 0\n"
                        "%unary = OpTypeFunction %u32 %u32\n%twice = OpFunction %u32 None %unary\n"
                        "%x = OpFunctionParameter %u32\n%l = OpLabel\n%y = OpIAdd %u32 %x %x\n"
                        "OpReturnValue %y\nOpFunctionEnd"));
    expect_last_write(buffer_bytes(&program), "21", "an import without an export");
    expect_last_write(buffer_bytes(&library), "21", "no entry point");
    cr_assert(bundle_append(&library, buffer_bytes(&program)));
    expect_last_write(buffer_bytes(&library), "21", "parameter 0 offset 0 = 42 ");
    buffer_free(&program);
    buffer_free(&library);
}

#define WITH_OUTPUT(head, functions)                                                               \
    "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n" head              \
    "OpDecorate %out Location 0\n%void = OpTypeVoid\n%u32 = OpTypeInt 32 0\n"                      \
    "%seven = OpConstant %u32 7\n%pointer = OpTypePointer Output %u32\n"                           \
    "%out = OpVariable %pointer Output\n%type = OpTypeFunction %void\n"                            \
    "%f = OpFunction %void None %type\n" functions "OpReturn\nOpFunctionEnd"
#define CALLER(linkage)                                                                            \
    WITH_OUTPUT("OpEntryPoint Vertex %main \"main\" %out\n" linkage                                \
                "OpDecorate %f LinkageAttributes \"f\" Import\n",                                  \
                "OpFunctionEnd\n%main = OpFunction %void None %type\n%l = OpLabel\n"               \
                "%none = OpFunctionCall %void %f\n")
#define CALLEE(linkage)                                                                            \
    WITH_OUTPUT(linkage "OpDecorate %f LinkageAttributes \"f\" Export\n",                          \
                "%l = OpLabel\nOpStore %out %seven\n")

Test(cases, a_bundle_may_write_only_the_outputs_of_the_entry_points_module) {
    const char *const cases[][3] = {{CALLER(""), CALLEE(""), "an output of another module"},
                                    {CALLER("OpDecorate %out LinkageAttributes \"out\" Export\n"),
                                     CALLEE("OpDecorate %out LinkageAttributes \"out\" Import\n"),
                                     "component 0 = 7 "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer bundle = assemble(cases[i][0]), library = assemble(cases[i][1]);
        cr_assert(bundle_append(&bundle, buffer_bytes(&library)));
        expect_last_write(buffer_bytes(&bundle), "0", cases[i][2]);
        buffer_free(&library);
        buffer_free(&bundle);
    }
}

Test(inputs, words_are_read_as_people_write_them) {
    InputWords input;
    Error error;
    Buffer text = {0};
    cr_assert(input_parse(" 7, -1 ,0XFF,010,4294967295,-0x80000000,1.5,2e0", &input, &error));
    input_describe(input_words(&input), &text);
    cr_expect_str_eq(buffer_text(&text), "7,-1,255,10,-1,0x80000000,0x3fc00000,0x40000000");
    buffer_free(&text);
    static const char *const mistakes[] = {
        "", "1,,2", "1,", "1 2", "4294967296", "-2147483649", "ten", "0x", "nan", "1e39", "1.5f"};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        cr_expect(!input_parse(mistakes[i], &input, &error), "'%s'", mistakes[i]);
}
