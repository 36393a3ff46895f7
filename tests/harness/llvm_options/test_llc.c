#include "harness/options/shrink.h"
#include "harness/options/vary.h"
#include "tests/harness/llvm_options/comparison.h"

#include <criterion/criterion.h>
#include <string.h>

Test(llc, writes_the_stock_tools_spirv_under_drawn_flags) {
    cr_expect_gt(expect_stock_equals_on_seeds("llc@22", "llvm/kernel", 2, 4), 8);
    cr_expect_gt(expect_stock_equals_on_seeds("llc@22", "llvm/shader", 1, 3), 2);
}

static bool writes(Tool *tool, const char *triple, const Settings *settings, const char *text) {
    Path input = path_format("target triple = \"%s\"\ndefine void @f() {\nret void\n}\n", triple);
    const Outcome *outcome =
        expect_stock_equals(tool, bytes_of_text(input.text), settings)->observation.tool;
    cr_assert_eq(outcome->verdict, VERDICT_ACCEPTED, "%s", outcome->message);
    Buffer assembly = disassemble(outcome->output);
    bool found = strstr(buffer_text(&assembly), text);
    buffer_free(&assembly);
    return found;
}

Test(llc, a_command_line_takes_the_modules_triple_and_an_input_without_flags_does_not) {
    Tool tool = tool_open("llc@22");
    Settings none = {0}, own = settings_of_command("llc -filetype=obj a.ll", "llc");
    Settings narrow = settings_of_command("llc -filetype=obj -march=spirv32 a.ll", "llc");
    cr_expect(writes(&tool, "spirv32-unknown-unknown", &none, "Physical64"));
    cr_expect(writes(&tool, "spirv32-unknown-unknown", &own, "Physical32"));
    cr_expect(writes(&tool, "spirv-unknown-vulkan1.3-compute", &own, "Logical"));
    cr_expect(writes(&tool, "spirv64-unknown-unknown", &narrow, "Physical32"));
    const Outcome *foreign =
        run_with(&tool, bytes_of_text("target triple = \"x86_64\""), own.flags)->observation.tool;
    cr_expect_eq(foreign->verdict, VERDICT_UNSUPPORTED);
    tool_close(&tool);
}

Test(llc, a_command_line_gets_the_stock_level_and_file_type) {
    Tool tool = tool_open("llc@22");
    Settings settings = settings_of_command("llc --mtriple spirv64 a.ll -o -", "llc");
    cr_expect_str_eq(settings.flags, "-mtriple=spirv64 -O2 -filetype=asm");
    const RunResult *result =
        expect_stock_equals(&tool, bytes_of_text("define void @f() {\nret void\n}"), &settings);
    cr_expect_eq(result->observation.tool->verdict, VERDICT_ACCEPTED);
    cr_expect_eq(result->faults.count, 0);
    tool_close(&tool);
}

static bool accepts_any(void *context, const Settings *settings) {
    (void)context, (void)settings;
    return true;
}

Test(llc, neither_fuzzing_nor_reduction_changes_the_kind_of_triple) {
    static const char *const kinds[][2] = {
        {"-mtriple=spirv1.6-unknown-vulkan1.3-compute", "-compute"},
        {"-mtriple=spirv-unknown-vulkan1.3-pixel", "-pixel"},
        {"-mtriple=spirv64-amd-amdhsa", "-amd-"},
        {"--module-triple", "--module-triple"},
    };
    Subject subject = require_subject("llc@22");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        Settings settings = {0};
        Random random = {1};
        TEXT_COPY(settings.flags, kinds[i][0]);
        for (int round = 0; round < 200; round++)
            options_vary(&subject, bytes_of_text(""), &random, &settings);
        cr_expect_gt(settings_flag_count(&settings), 1);
        options_shrink(subject.target, &settings, true, accepts_any, NULL);
        cr_expect(settings_flag_count(&settings) == 1 && strstr(settings.flags, kinds[i][1]), "%s",
                  settings.flags);
    }
}
