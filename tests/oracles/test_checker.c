#include "base/memory.h"
#include "base/random.h"
#include "oracles/checker/checker.h"
#include "tests/oracles/judge.h"

static const char DECLARATIONS[] =
    "%record = OpTypeStruct %float %uint2 %record_pointer = OpTypePointer Workgroup %record\n"
    "%float_pointer = OpTypePointer Workgroup %float %uint_pointer = OpTypePointer Workgroup "
    "%uint\n"
    "%private_pointer = OpTypePointer Private %float %two = OpConstant %uint 2\n"
    "%knob = OpSpecConstant %uint 0 %shared = OpVariable %record_pointer Workgroup\n"
    "%unary = OpTypeFunction %uint %uint";
static const char CALLEE[] = "%callee = OpFunction %uint None %unary %x = OpFunctionParameter %uint"
                             " %start = OpLabel OpReturnValue %x OpFunctionEnd";

// "" if there is none. It frees `input`.
static const char *broken_rule(Buffer input) {
    Module module = {0};
    Breach breach;
    module_parse(&module, buffer_bytes(&input));
    bool found = checker_find_breach(&module, &breach);
    module_free(&module);
    buffer_free(&input);
    return found ? breach.rule : "";
}

Test(checker, each_rule_has_its_breach) {
    static const char *const cases[][2] = {
        {"%r = OpIAdd %bool %true %true", "result type of an operation"},
        {"%r = OpFOrdEqual %bool %one %one", "operand type of an operation"},
        {"%r = OpIMul %uint2 %pair %one", "component count of an operation"},
        {"%r = OpBitwiseOr %int %minus %wide", "component width of an operation"},
        {"%r = OpShiftLeftLogical %int %wide %one", "component width of an operation"},
        {"%r = OpIEqual %bool %minus %wide", "component width of an operation"},
        {"%r = OpSConvert %int %one", "component width of an operation"},
        {"%r = OpUDiv %uint %one %minus", "signedness of an operation"},
        {"%r = OpFunctionCall %int %callee %one", "result type of a call"},
        {"%r = OpFunctionCall %uint %callee", "argument count of a call"},
        {"%r = OpFunctionCall %uint %callee %minus", "argument type of a call"},
        {"%r = OpFunctionCall %uint %one %one", "operand that is no function"},
        {"%r = OpIAdd %uint %callee %one", "function used as a value"},
        {"%r = OpExtInst %uint %glsl UMin %entry %one", "operand that is no value"},
        {"%v = OpFunctionCall %void %main %r = OpNot %uint %v", "operand that is no value"},
        {"OpReturn OpFunctionEnd %f = OpFunction %unary None %procedure %l = OpLabel",
         "value of function type"},
        {"%r = OpUConvert %long %one", "signedness of an operation"},
        {"OpSwitch %one %next 3 %next 3 %next %next = OpLabel", "repeated case of a switch"},
        {"OpReturn OpFunctionEnd %f = OpFunction %uint None %unary %l = OpLabel",
         "parameter count of a function"},
        {"%r = OpUndef %one", "operand that is no type"},
        {"OpBranch %one %next = OpLabel", "operand that is no label"},
        {"%r = OpAccessChain %float %shared %zero", "result type of an access chain"},
        {"%r = OpAccessChain %float_pointer %half", "base of an access chain"},
        {"%r = OpAccessChain %private_pointer %shared %zero", "storage class of an access chain"},
        {"%r = OpAccessChain %float_pointer %shared %half", "index type of an access chain"},
        {"%r = OpAccessChain %float_pointer %shared %knob", "structure index of an access chain"},
        {"%r = OpAccessChain %float_pointer %shared %two", "structure member of an access chain"},
        {"%r = OpAccessChain %float_pointer %shared %zero %zero", "depth of an access chain"},
        {"%r = OpAccessChain %uint_pointer %shared %zero", "pointee of an access chain"},
        {"%r = OpPtrAccessChain %record_pointer %shared %half",
         "element of a pointer access chain"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        cr_expect_str_eq(broken_rule(shader(DECLARATIONS, cases[index][0], CALLEE)),
                         cases[index][1], "%s", cases[index][0]);
}

Test(checker, what_the_specification_allows_is_no_breach) {
    Buffer input = shader(DECLARATIONS,
                          "%a = OpIAdd %uint %minus %one %b = OpShiftLeftLogical %long %wide %one\n"
                          "%c = OpSLessThan %bool %one %minus %d = OpUMod %uint2 %pair %pair\n"
                          "%e = OpFunctionCall %uint %callee %one\n"
                          "%f = OpAccessChain %uint_pointer %shared %one %knob\n"
                          "%g = OpPtrAccessChain %float_pointer %shared %minus %zero\n"
                          "OpSelectionMerge %end None\n"
                          "OpSwitch %wide %end 1 %end 0x100000001 %end %end = OpLabel",
                          CALLEE);
    cr_expect_eq(validate(buffer_bytes(&input), "")->verdict, VERDICT_ACCEPTED);
    cr_expect_str_eq(broken_rule(input), "");
}

Test(checker, embedded_operations_follow_the_same_rules) {
    cr_expect_str_eq(broken_rule(shader("%r = OpSpecConstantOp %uint IAdd %one %minus", "", "")),
                     "");
    cr_expect_str_eq(broken_rule(shader("%r = OpSpecConstantOp %uint IAdd %one %half", "", "")),
                     "operation inside OpSpecConstantOp");
}

Test(checker, it_is_silent_about_what_it_does_not_know) {
    const char *matrix = "%matrix = OpTypeCooperativeMatrixNV %float %one %one %one "
                         "%value = OpUndef %matrix";
    cr_expect_str_eq(broken_rule(shader(matrix, "%r = OpFAdd %matrix %value %value", "")), "");
    cr_expect_str_eq(broken_rule(shader("", "%r = OpIAdd %uint %undefined %one", "")), "");
}

// "Result Type can be any type except OpTypeVoid", though validators ask for more.
Test(checker, an_undefined_value_may_have_a_function_type) {
    cr_expect_str_eq(broken_rule(shader("", "%r = OpUndef %procedure", "")), "");
}

Test(checker, any_damage_is_survived) {
    Random random = {5};
    TextList seeds = shipped_seeds("spirv");
    size_t breaches = 0;
    for (size_t round = 0; round < 1500; round++) {
        Buffer input = load_input(seeds.items[round % seeds.count]);
        uint32_t *words = (uint32_t *)(void *)input.data;
        size_t count = input.size / sizeof *words;
        for (size_t left = 1 + random_below(&random, 6); left > 0; left--)
            words[random_below(&random, count)] = words[random_below(&random, count)];
        breaches += broken_rule(input)[0] != '\0';
    }
    cr_expect_gt(breaches, 100);
    text_list_free(&seeds);
}

Test(checker, a_continued_composite_needs_no_result_type) {
    Judged judged = judge_input("val@2026.4",
                                load_input("tests/oracles/inputs/continued-composite.spvasm"), "");
    cr_expect_eq(judged.verdict, VERDICT_ACCEPTED);
    cr_expect_str_neq(judged.fault.kind, KIND_ACCEPTS_INVALID);
}
