// Files as people save and paste them read as the clean file does, or fail with the cause.
#include "base/memory.h"
#include "harness/input/assembly.h"
#include "harness/input/input.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

#define CASES "tests/harness/input/cases/"
#define IR "define void @f() {\n  ret void\n}\n"
#define ASSEMBLY                                                                                   \
    "; Version: 1.0\nOpCapability Linkage\nOpCapability Shader\nOpMemoryModel Logical Simple\n"
#define HEADER "0x07230203, 0x00010000, 0x00000000, 0x00000019, 0x00000000"

static Input read_text(const char *name, const char *text) {
    Input input;
    Error error;
    cr_assert(input_from_bytes(name, bytes_of_text(text), &input, &error), "%s: %s", text,
              error.text);
    return input;
}

static void expect_same(const char *name, const char *text, const char *clean_text) {
    Input input = read_text(name, text), clean = read_text(name, clean_text);
    cr_assert_eq(input.language, clean.language, "%s", text);
    cr_assert(bytes_equal(buffer_bytes(&input.bytes), buffer_bytes(&clean.bytes)), "%s", text);
    cr_assert(input.rewritten, "%s", text);
    input_free(&input);
    input_free(&clean);
}

Test(forms, what_pasting_adds_is_taken_away) {
    static const char *const pairs[][3] = {
        {"a.ll", "```llvm\n" IR "```\n", IR},
        {"a.ll", "~~~\n" IR "~~~", IR},
        {"a.ll", "```\n" IR, IR},
        {"a.ll", IR "```\n\n", IR},
        {"report.md",
         "@you: \"it fails\n```\n$ llc a.ll\nabort\n```\nwith\n  ````\n" IR "  ````\nBye", IR},
        {"a.ll", "$ cat a.ll\n" IR, IR},
        {"a.ll", "\033[1;32mdefine\033[m\033[K void @f() {\n  ret void\n}\n", IR},
        {"a.ll", "define void @f() {\n\xc2\xa0 ret\xe2\x80\x8b void\n}\n", IR},
        {"a.spvasm", "```\r\n" ASSEMBLY "```\r\n", ASSEMBLY},
        {"a.txt", "```c\n{" HEADER "}\n```\n", HEADER},
        {"a.txt",
         "    00000000: 0302 2307 0000 0100 0000 0000 1900 0000  ..#.............\n"
         "    00000010: 0000 0000                                ....\n",
         HEADER},
        {"a.txt", "0x07230203, 0x10000, 0, 0x19, 0", HEADER},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        expect_same(pairs[i][0], pairs[i][1], pairs[i][2]);
}

Test(forms, strings_and_comments_keep_their_contents) {
    static const char *const files[][2] = {
        {"a.ll", "; caf\xc3\xa9 &lt; \"\n@s = constant [4 x i8] c\";\xc2\xa0&\"\n"},
        {"a.mlir", "// \xe2\x80\x9c\nmodule attributes {a.b = \"\\\"\xc2\xa0\"} {}\n"},
        {"a.spvasm", "OpSourceExtension \"\n```\nOpNop\n```\n\"\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Input input = read_text(files[i][0], files[i][1]);
        cr_assert_not(input.rewritten, "%s", files[i][1]);
        input_free(&input);
    }
}

Test(forms, what_cannot_be_undone_is_named) {
    static const char *const files[][3] = {
        {"a.ll", "```\n" IR "```\n```\n" IR "```\n", "code at line 2 and at line 7"},
        {"a.md", "```\nmake\n```\n```\nmake test\n```\n", "no block"},
        {"a.ll", "; a comment\n> define void @f()\n", "line 2 has a mark before the code"},
        {"a.ll", "     1\tdefine void @f()\n", "line numbers"},
        {"a.ll", "target triple = \xe2\x80\x9cspir\xe2\x80\x9d\n", "typographic quote"},
        {"a.mlir", "module {\n!spirv.array&lt;2&gt;\n", "line 2 has an HTML entity"},
        {"a.ll", "\x1f\x8b\x08", "control character"},
        {"a.mlir", "module { // spvhound-settings: --a\n}",
         "line 1 has settings that would be ignored"},
        {"a.ll", "; spvhound-settings: -O1\n; spvhound-settings: -O2\n" IR, "line 2 has settings"},
        {"a.h", "{0x07230203, 0x10000, 0, 25, 0}", "'25' is not a hexadecimal word"},
        {"a.h", "int a[] = {" HEADER "};\nint b[] = {" HEADER "};", "several arrays"},
        {"a.spt", "119734787 65536 0 2 0\n2 Capability Kernel\n2 Nothing 1\n", "line 3: 'Nothing'"},
        {"a.spt", "119734787 65536 0 2 0\n2 Capability Colonel\n", "line 2: 'Colonel'"},
        {"a.spt", "119734787 65536 0 2 0\n3 Extension \"a\n", "a string does not end"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Input input;
        Error error;
        cr_assert_not(input_from_bytes(files[i][0], bytes_of_text(files[i][1]), &input, &error),
                      "%s", files[i][1]);
        cr_assert(strstr(error.text, files[i][2]), "%s", error.text);
    }
}

Test(forms, a_nul_does_not_cut_a_text_short) {
    static const char FENCED[] = "```\n" IR "\0" IR "```\n", CUT[] = ASSEMBLY "\0OpNop\n";
    Input input;
    Error error;
    Buffer module = {0};
    cr_assert_not(input_from_bytes("a.ll", (Bytes){(const uint8_t *)FENCED, sizeof FENCED - 1},
                                   &input, &error));
    cr_assert(strstr(error.text, "line 5 has a NUL"), "%s", error.text);
    cr_assert_not(
        assembly_to_binary((Bytes){(const uint8_t *)CUT, sizeof CUT - 1}, &module, NULL, &error));
    cr_assert(strstr(error.text, "line 5 has a NUL"), "%s", error.text);
    buffer_free(&module);
}

Test(forms, the_translators_text_is_the_module_that_assembly_gives) {
    Input input = read_text("a.spt", "; RUN: something\n"
                                     "119734787 65536 0 6 0\n"
                                     "2 Capability Kernel ; a comment\n"
                                     "5 ExtInstImport 1 \"OpenCL.std\"\n"
                                     "9 Name 2 \"a\\\"b;\"\n\n"
                                     "5 Decorate 2 LinkageAttributes \"f\" Import\n"
                                     "6 ExtInst 3 4 1 sqrt\n5\n");
    Buffer module = assemble("; Version: 1.0\n"
                             "OpCapability Kernel\n"
                             "%1 = OpExtInstImport \"OpenCL.std\"\n"
                             "OpName %2 \"a\\\"b;\"\n"
                             "OpDecorate %2 LinkageAttributes \"f\" Import\n"
                             "%4 = OpExtInst %3 %1 sqrt %5\n; Bound: 6");
    Buffer expected = disassemble(buffer_bytes(&module)),
           actual = disassemble(buffer_bytes(&input.bytes));
    cr_assert_str_eq(strstr(buffer_text(&actual), "; Bound"),
                     strstr(buffer_text(&expected), "; Bound"));
    input_free(&input);
    buffer_free(&module);
    buffer_free(&expected);
    buffer_free(&actual);
}

Test(forms, coloured_disassembly_is_the_module_that_was_disassembled) {
    Buffer module = load_input(CASES "coloured.spvasm");
    Settings settings;
    settings_extract(LANGUAGE_SPIRV, buffer_bytes(&module), &settings, NULL);
    cr_assert_str_eq(settings.flags, "--relax-float-ops");
    cr_assert_eq(validate(buffer_bytes(&module), "")->verdict, VERDICT_ACCEPTED);
    buffer_free(&module);
}

Test(forms, a_module_that_reading_would_change_has_no_exact_text) {
    Buffer plain = assemble(ASSEMBLY "OpSourceExtension \"a\nb\""), text = {0};
    Buffer windows = assemble(ASSEMBLY "OpSourceExtension \"a\r\nb\"");
    cr_assert(assembly_exact_text(buffer_bytes(&plain), &text));
    cr_assert_not(assembly_exact_text(buffer_bytes(&windows), &text));
    buffer_free(&plain);
    buffer_free(&windows);
    buffer_free(&text);
}

// With `flags` in place of the file's own.
static Verdict verdict_of(const char *name, const char *path, const char *flags) {
    Subject subject = require_subject(name);
    Buffer input = load_input(path);
    Error error;
    Observer *observer = observer_open(&subject, false, &error);
    cr_assert_not_null(observer, "%s", error.text);
    Settings settings;
    settings_extract(subject.target->language, buffer_bytes(&input), &settings, NULL);
    if (flags)
        TEXT_COPY(settings.flags, flags);
    Verdict verdict = observer_run_with(observer, buffer_bytes(&input), &settings, RUN_FULL)
                          ->observation.tool->verdict;
    observer_close(observer);
    buffer_free(&input);
    return verdict;
}

Test(forms, an_indented_settings_comment_counts) {
    cr_assert_eq(verdict_of("mlir-to-llvm@22", CASES "indented-settings.mlir", NULL),
                 VERDICT_SIGNAL);
}

Test(forms, mlir_bytecode_runs_as_it_is) {
    cr_assert_eq(verdict_of("mlir-to-llvm@22", CASES "bytecode.mlir", "--convert-spirv-to-llvm"),
                 VERDICT_SIGNAL);
}

Test(forms, fenced_ir_reaches_the_tool) {
    cr_assert(verdict_is_crash(verdict_of("llc@22", CASES "markdown-fence.ll", NULL)));
}
