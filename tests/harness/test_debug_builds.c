// What changes for a library that is unoptimized, or has debug information.
#include "base/process.h"
#include "harness/exec/slowdown.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

static Path folder;

static void make_folder(void) {
    Error error;
    cr_assert(folder_make_temporary(&folder, &error), "%s", error.text);
}

static void remove_folder(void) {
    folder_remove(folder.text);
}

TestSuite(debug_builds, .init = make_folder, .fini = remove_folder);

static Subject compile(const char *flags) {
    Path library = path_join(folder.text, "sorter.so");
    TextList command = {0};
    text_list_split(&command, "clang++ -shared -fPIC", " ");
    text_list_split(&command, flags, " ");
    text_list_add(&command, SOURCE_DIR "/tests/harness/sorter/sorter.cpp");
    text_list_add(&command, "-o");
    text_list_add(&command, library.text);
    ProcessResult result = process_run(&command, &(ProcessLimits){.cpu_seconds = 60});
    cr_assert_eq(result.exit_code, 0, "%s", buffer_text(&result.output));
    buffer_free(&result.output);
    text_list_free(&command);
    Subject subject;
    Error error;
    cr_assert(user_build_open(NULL, library.text, &subject, &error), "%s", error.text);
    return subject;
}

// How many features of one run lie in functions with this in their mangled name.
static size_t features_in(const Subject *subject, const char *part) {
    Error error;
    Runner *runner = runner_open(subject, true, &error);
    cr_assert(runner, "%s", error.text);
    const uint32_t words[] = {3, 1, 2};
    runner_run(runner, &(ToolRequest){.input = {(const uint8_t *)words, sizeof words}}, RUN_QUICK);
    Coverage *coverage = runner_coverage(runner);
    BlockFeatures fresh = coverage_fresh(coverage);
    size_t count = 0;
    for (size_t i = 0; i < fresh.count; i++) {
        uint32_t offset =
            coverage_block_offset(coverage, coverage_block_of(coverage, fresh.items[i]));
        const LibraryFunction *function = library_function_at(coverage_library(coverage), offset);
        count += function && function->name && strstr(function->name, part);
    }
    runner_close(runner);
    return count;
}

Test(debug_builds, unoptimized_code_gets_more_time_and_only_its_own_functions_are_covered) {
    static const char *const flags[] = {"-O0",
                                        "-O0 -g -fsanitize-coverage=inline-8bit-counters,pc-table"};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        Subject subject = compile(flags[i]);
        cr_expect_eq(slowdown_of(&subject.build), 10, "%s", flags[i]);
        cr_expect_gt(features_in(&subject, "spvhound_run"), 0, "%s", flags[i]);
        cr_expect_eq(features_in(&subject, "_ZNSt"), 0, "%s", flags[i]);
    }
}

Test(debug_builds, optimized_code_keeps_the_templates_that_hold_a_lambda) {
    Subject subject = compile("-O2 -g -fno-omit-frame-pointer");
    cr_expect_eq(slowdown_of(&subject.build), 1);
    cr_expect_gt(features_in(&subject, "_Function_handler"), 0);
    cr_expect_eq(features_in(&subject, "_Rb_tree"), 0);
    subject = compile("-O2");
    cr_expect_gt(features_in(&subject, "_Rb_tree"), 0);
}
