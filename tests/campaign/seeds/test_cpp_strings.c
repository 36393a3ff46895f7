#include "campaign/seeds/cpp_strings.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

// The modules of the source, each followed by "|".
static void expect_modules(const char *source, const char *expected) {
    TestPartList parts = {0};
    Buffer all = {0};
    cpp_find_modules(source, &parts);
    for (size_t i = 0; i < parts.count; i++)
        buffer_printf(&all, "%s|", buffer_text(&parts.items[i].text));
    cr_assert_str_eq(buffer_text(&all), expected, "%s gave %s", source, buffer_text(&all));
    buffer_free(&all);
    test_parts_free(&parts);
}

Test(cpp_strings, literals_of_each_kind) {
    expect_modules("f(R\"(OpMemoryModel \"a\")\", \"other\");", "OpMemoryModel \"a\"|");
    expect_modules("f(R\"x(OpMemoryModel )\")x\");", "OpMemoryModel )\"|");
    expect_modules("const char a[] = \"OpMemoryModel\\n\" /* \" */ \"\\\"b\\\"\";",
                   "OpMemoryModel\n\"b\"|");
    expect_modules("// \"OpMemoryModel a\"\nchar c = '\"'; f(\"OpMemoryModel b\");",
                   "OpMemoryModel b|");
}

Test(cpp_strings, pieces_are_joined_and_do_not_count_alone) {
    expect_modules("std::string head = \"OpMemoryModel \", a = \"a\";\n"
                   "Check(head + a, std::string(head) + \"b\" + Unknown(1));\n"
                   "a += \"c\"; Check(head + a);",
                   "OpMemoryModel a|OpMemoryModel b|OpMemoryModel ac|");
}

Test(cpp_strings, helper_functions_take_arguments_and_defaults) {
    expect_modules("std::string Make(const std::string& body, const char* end = \" z\") {\n"
                   "  std::ostringstream out;\n"
                   "  out << \"OpMemoryModel \" << body;\n"
                   "  out << end;\n"
                   "  return out.str();\n"
                   "}\n"
                   "TEST(A, B) { Check(Make(\"a\").c_str()); Check(Make(\"b\", \"!\")); }",
                   "OpMemoryModel a z|OpMemoryModel b!|");
}

Test(cpp_strings, a_source_cut_anywhere_is_read_to_its_end) {
    static const char SOURCE[] =
        "T F(T a, T b = \"\\1\") const { T s; s << a << b; return s.str(); }\n"
        "char c = '\\''; /* c */ x[] = n::F(R\"d(OpMemoryModel)d\", (\"\"));";
    TestPartList parts = {0};
    for (int length = 0; length < (int)sizeof SOURCE; length++) {
        char *cut = strndup(SOURCE, (size_t)length);
        cpp_find_modules(cut, &parts);
        free(cut);
    }
    cr_assert_str_eq(buffer_text(&parts.items[parts.count - 1].text), "OpMemoryModel");
    test_parts_free(&parts);
}

Test(cpp_strings, deep_nesting_and_doubling_are_bounded) {
    Buffer source = {0};
    buffer_append_text(&source, "a = \"a\"; T F(T x) { return x + x + x + x; }");
    for (int i = 0; i < 100; i++)
        buffer_append_text(&source, "a = F(a + a);");
    buffer_append_text(&source, "f(\"OpMemoryModel\");");
    for (int i = 0; i < 100000; i++)
        buffer_append_text(&source, "(");
    expect_modules(buffer_text(&source), "OpMemoryModel|");
    buffer_free(&source);
}
