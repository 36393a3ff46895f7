// Small tests in the styles of the tools' own suites, read as seeds.
#include "base/files.h"
#include "campaign/seeds/reader.h"
#include "tests/support/program.h"
#include "tests/support/tools.h"

#include <string.h>

#define MODULE "OpCapability Linkage\nOpCapability Kernel\nOpMemoryModel Logical OpenCL\n"
#define FUNCTION(name) "define spir_func void @" name "() {\n  ret void\n}\n"

static Subject subject;
static BufferList seeds;
static SeedReader reader;

static void free_reader(void) {
    seed_reader_free(&reader);
    buffer_list_free(&seeds);
    leave_scratch();
}

TestSuite(seed_reader, .init = enter_scratch_for_speed, .fini = free_reader);

// Returns the settings of each seed, as "ENVIRONMENT FLAGS|".
static const char *read_test(const char *target, const char *name, const char *text) {
    static char all[1024];
    Error error;
    cr_assert(file_write(name, bytes_of_text(text), &error), "%s", error.text);
    subject = require_subject(target);
    seed_reader_free(&reader);
    buffer_list_free(&seeds);
    reader = (SeedReader){&subject, 1, .lists = &seeds};
    seed_reader_read(&reader, name);
    all[0] = 0;
    for (size_t i = 0; i < seeds.count; i++) {
        Settings settings;
        settings_extract(subject.target->language, buffer_bytes(&seeds.items[i]), &settings, NULL);
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s %s|", settings.environment,
                 settings.flags);
    }
    return all;
}

Test(seed_reader, each_distinct_run_line_gives_a_seed_with_its_options) {
    static const char TEST[] =
        "; RUN: spirv-as --target-env spv1.4 -o %t.spv %s\r\n"
        "; RUN: not spirv-val --target-env opencl2.2 \\\r\n"
        "; RUN:   --relax-struct-store %t.spv 2>&1 | FileCheck %s\r\n"
        "; RUN: %if a %{ spirv-val < %t.spv --no-such=1 --scalar-block-layout %}\r\n"
        "; RUN: cat %t.spv | spirv-val --scalar-block-layout - && true\r\n" MODULE;
    cr_assert_str_eq(read_test("val", "a.spvasm", TEST),
                     "opencl2.2 --relax-struct-store| --scalar-block-layout|");
    cr_assert_eq(((const uint32_t *)seeds.items[0].data)[1], 0x10400);
    cr_assert_eq(reader.seed_count, 1);
    cr_assert_eq(reader.refused_options.count, 1);
    cr_assert_str_eq(reader.refused_options.items[0], "--no-such");
    cr_assert_str_eq(read_test("dis", "a.spvasm", TEST), " |");
}

Test(seed_reader, a_command_on_a_tools_output_is_not_the_inputs) {
    cr_assert_str_eq(read_test("opt", "a.spvasm",
                               "; RUN: spirv-as %s -o %t\n"
                               "; RUN: spirv-opt --ccp %t -o -|spirv-opt --strip-debug -o %t\n"
                               "; RUN: spirv-opt --compact-ids %t -o %t2\n" MODULE),
                     " --ccp|");
}

Test(seed_reader, settings_of_its_own_outrank_run_lines) {
    cr_assert_str_eq(read_test("opt", "a.spvasm",
                               "; spvhound-settings: --strip-debug\n"
                               "; RUN: spirv-as %s -o - | spirv-opt --ccp\n" MODULE),
                     " --strip-debug|");
}

Test(seed_reader, the_translators_text_passes_through_its_conversion) {
    cr_assert_str_eq(read_test("val", "a.spt",
                               "; RUN: llvm-spirv %s -to-binary -o %t.spv\n"
                               "; RUN: spirv-val --target-env spv1.2 %t.spv\n"
                               "119734787 65536 0 1 0\n2 Capability Kernel\n"),
                     "spv1.2 |");
}

Test(seed_reader, split_file_gives_each_part_the_commands_that_name_it) {
    const char *settings =
        read_test("llc@22", "a.test",
                  "; RUN: split-file %s %t\n"
                  "; RUN: llc -O1 -mtriple=spirv32-unknown-unknown %t/first.ll\n"
                  "; RUN: llvm-as < %t/second.ll > %t.bc\n"
                  "; RUN: llc -O3 -mtriple=spirv64-unknown-unknown %t.bc\n"
                  ";--- first.ll\n" FUNCTION("one") "//--- notes.txt\nSome words\n"
                                                    ";--- second.ll\n" FUNCTION("two"));
    cr_assert_eq(seeds.count, 2, "%s", settings);
    expect_text(buffer_text(&seeds.items[0]), "-O1 -mtriple=spirv32");
    cr_assert(text_ends_with(buffer_text(&seeds.items[0]), FUNCTION("one")));
    expect_text(buffer_text(&seeds.items[1]), "-O3 -mtriple=spirv64");
    cr_assert(text_ends_with(buffer_text(&seeds.items[1]), FUNCTION("two")));
    expect_text(reader.skips[SKIP_UNRELATED].example.text, "a.test:10: ");
}

Test(seed_reader, mlir_is_split_at_its_markers) {
    cr_assert_str_eq(read_test("mlir-to-llvm@22", "a.mlir",
                               "// RUN: mlir-opt -split-input-file -convert-spirv-to-llvm %s\n"
                               "// -----\nspirv.module Logical GLSL450 {}\n"
                               "// ------------ a heading\n"
                               "// -----\n// only a comment\n"
                               "// -----\nspirv.module Logical Vulkan {}\n"),
                     " --convert-spirv-to-llvm| --convert-spirv-to-llvm|");
    cr_assert(
        text_ends_with(buffer_text(&seeds.items[1]), "llvm\nspirv.module Logical Vulkan {}\n"));
}

Test(seed_reader, a_campaign_says_what_it_took_and_why_not_the_rest) {
    read_test("val", "a_test.cpp",
              "f(R\"(" MODULE ")\");\nf(R\"(" MODULE "OpWrong)\");\ng(R\"(" MODULE "OpNop)\");");
    read_test("val", "b_test.cpp", "int main() {}");
    read_test("val", "c.ll", FUNCTION("f"));
    read_test("val", "d.h", "int words[] = {0x07230203, 0x10000, 0, 1, 0};");
    read_test("val", "e.spt", "119734787 65536 0 1 0\n1 Wrong\n");
    read_test("val", "f.frag", "#version 450\n");
    const char *text =
        run(0, "mkdir test; mv ?.* ?_test.cpp test; "
               "spvhound fuzz val --seeds test --no-default-seeds --runs 0 -j1 --out out");
    expect_text(text, "test: 3 seeds, 4 other files skipped");
    expect_text(text,
                "skipped 1 that do not assemble or disassemble, such as test/a_test.cpp:5: line 4");
    expect_text(text,
                "skipped 1 C++ files with no module in their strings, such as test/b_test.cpp");
    expect_text(text, "skipped 1 in a language that none of the targets reads, such as test/c.ll");
    expect_text(text, "skipped 1 that are malformed, such as test/e.spt: line 2");
    expect_text(text, "skipped 1 that are not SPIR-V, LLVM IR or MLIR, such as test/f.frag");
}
