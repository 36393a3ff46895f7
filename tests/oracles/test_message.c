#include "base/memory.h"
#include "base/random.h"
#include "oracles/message.h"
#include "tests/oracles/judge.h"

Test(message, a_headline_has_no_ids_names_or_tags) {
    static const char *const cases[][2] = {
        {"ID '12[%12]' has not been defined\n  %5 = OpLoad %4 %12", "ID has not been defined"},
        {"OpStore Pointer <id> '7[%p]'s type does not match Object <id> '9[%9]'s type.",
         "OpStore Pointer type does not match Object type"},
        {"[VUID-A-B-04680] Entry point \"x y\" can't use 3[%v].", "Entry point can't use"},
        {"Cannot be used:\nIt needs a mode\n  %1 = OpNop", "Cannot be used: It needs a mode"},
        {"Bad set [Src: ./lib/Module.cpp:799 find(Name) ]", "Bad set"},
        {"'Vector 1' and 'Vector 2' must match", "'Vector 1' and 'Vector 2' must match"},
        {"Invalid OpLoad starting at word 95: too short", "Invalid OpLoad: too short"},
        {"bell\a", "bell?"},
    };
    char line[MESSAGE_LINE_SIZE];
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        cr_expect_str_eq(message_headline(cases[index][0], line), cases[index][1]);
}

Test(message, one_check_has_one_gist_whatever_the_opcode) {
    char first[MESSAGE_LINE_SIZE];
    char second[MESSAGE_LINE_SIZE];
    message_gist("Expected int scalar as Result Type: IMul", first);
    cr_expect_str_eq(first, message_gist("Expected int scalar as Result Type: Not", second));
    cr_expect_str_neq(first, message_gist("Expected bool scalar as Result Type: Not", second));
    cr_expect_str_eq(message_gist("Structure id 5 in Uniform storage: offset 12", first),
                     message_gist("Structure id 17 in PushConstant storage: offset 4", second));
    cr_expect_str_eq(message_gist("result must be a scalar, but got half", first),
                     message_gist("result must be a scalar, but got float", second));
    cr_expect_str_eq(message_gist("OpenCL.std frexp: expected a float", first),
                     message_gist("OpenCL.std round: expected a float", second));
    cr_expect_str_eq(message_gist("Attribute 'sext': operand Line End is bad", first),
                     message_gist("Attribute 'zext': operand Rows is bad", second));
    cr_expect_str_eq(message_gist("BuiltIn Layervariable needs an int. It has width 8", first),
                     message_gist("BuiltIn PrimitiveId variable needs an int. It is none", second));
}

Test(message, any_text_gives_a_printable_line_that_fits) {
    static const char alphabet[] = "ab Z'\"%[]<id>12.:\n\t\x80";
    Random random = {9};
    for (int round = 0; round < 2000; round++) {
        char text[3 * MESSAGE_LINE_SIZE] = {0};
        for (size_t index = random_below(&random, sizeof text); index-- > 0;)
            text[index] = alphabet[random_below(&random, sizeof alphabet - 1)];
        char line[MESSAGE_LINE_SIZE];
        message_headline(text, line);
        cr_assert_null(strpbrk(line, "\n\t\x80"));
        cr_assert_leq(strlen(message_gist(text, line)), strlen(text));
    }
}
