#include "harness/targets/shared/lit.h"

#include "base/process.h"
#include "harness/input/assembly.h"
#include "harness/input/input.h"
#include "harness/observe/stock.h"
#include "oracles/wrong_code/miscompilation.h"

#include <string.h>

enum { HEX_LINE_BYTES = 32 };

typedef struct {
    const TestCase *test;
    const char *marker; // of a comment
    Path input;         // its name in the stock commands
    bool is_own_input;  // the tool reads the test file itself
    bool needs_spirv_tools;
    Buffer runs;
    Buffer rest;
} LitTest;

static void start_run(LitTest *lit, const char *program) {
    lit->needs_spirv_tools |= text_starts_with(program, "spirv-");
    buffer_printf(&lit->runs, "%s RUN: %s", lit->marker, program);
}

// lit finds the programs of its own build under their plain names.
static Path plain_program(const char *path) {
    Path name = path_format("%s", path_name(path));
    char *dash = strrchr(name.text, '-');
    if (dash && !dash[1 + strspn(dash + 1, "0123456789.")])
        *dash = '\0';
    return name;
}

// A stock command names its files last, or just before "-o FILE".
static bool is_file(const TextList *command, size_t index) {
    size_t count = command->count;
    bool has_output = count > 2 && text_equal(command->items[count - 2], "-o");
    return index == count - 1 || (has_output && index == count - 3);
}

static void append_argument(LitTest *lit, const TextList *command, size_t index) {
    const char *word = command->items[index];
    if (is_file(command, index)) {
        if (lit->is_own_input && text_equal(word, lit->input.text))
            buffer_append_text(&lit->runs, " %s");
        else
            buffer_printf(&lit->runs, " %%t.%s", word);
        return;
    }
    Buffer quoted = {0};
    shell_quote(&quoted, word);
    buffer_append_text(&lit->runs, " ");
    for (const char *at = buffer_text(&quoted); *at; at++)
        buffer_printf(&lit->runs, *at == '%' ? "%%%c" : "%c", *at);
    buffer_free(&quoted);
}

// LLVM's `not` passes if the tool refuses the input, and fails if it crashes.
static void add_command(LitTest *lit, const StockStep *step) {
    bool is_at_fault = step->expectation >= STOCK_CRASHES;
    bool must_refuse = is_at_fault && lit->test->observation->input_validity == VALIDITY_INVALID;
    Path limit =
        step->expectation == STOCK_HANGS      ? path_format("prlimit --cpu=%d ", FULL_LIMIT_SECONDS)
        : step->expectation == STOCK_BLOWS_UP ? path_format("prlimit --as=%zu ", FULL_MEMORY_LIMIT)
                                              : (Path){""};
    size_t start = lit->runs.size;
    start_run(lit, path_format("%s%s%s", limit.text, must_refuse ? "not " : "",
                               plain_program(step->command.items[0]).text)
                       .text);
    for (size_t i = 1; i < step->command.count; i++)
        append_argument(lit, &step->command, i);
    buffer_append_text(&lit->runs, "\n");
    // Without its folder, a baseline's command is the subject's own.
    const char *runs = buffer_text(&lit->runs);
    if (strstr(runs, runs + start) < runs + start)
        buffer_resize(&lit->runs, start);
}

// The suite has no interpreter, so the test can only tell that the output is no longer this one.
static bool check_against_bad_output(LitTest *lit, const char *file, Error *error) {
    Buffer text = {0};
    bool has_text = assembly_from_binary(lit->test->fault->miscompilation->output, ASSEMBLY_RAW_IDS,
                                         &text, error);
    start_run(lit, "spirv-dis");
    buffer_printf(&lit->runs, " --raw-id %%t.%s -o %%t.spvasm\n", file);
    start_run(lit, "not FileCheck");
    buffer_append_text(&lit->runs, " %s --check-prefix=MISCOMPILED --input-file=%t.spvasm\n");
    append_comment(&lit->rest, lit->marker,
                   "\nThis is what the build at fault writes, and it computes the wrong values.\n"
                   "Once that is fixed, check for the right instructions instead.");
    const char *suffix = "";
    for (const char *line = buffer_text(&text); *line; line = text_next_line(line)) {
        line += strspn(line, " ");
        if (*line == ';' || *line == '\n')
            continue;
        buffer_printf(&lit->rest, "%s MISCOMPILED%s{LITERAL}: %.*s\n", lit->marker, suffix,
                      (int)strcspn(line, "\n"), line);
        suffix = "-NEXT";
    }
    buffer_free(&text);
    return has_text;
}

static bool add_commands(LitTest *lit, Error *error) {
    const TestCase *test = lit->test;
    StockScript script =
        stock_script(observer_subject(test->observer), test->result, test->fault, lit->input.text);
    const char *last_file = lit->input.text;
    for (const StockStep *step = script.steps; step < script.steps + script.count; step++) {
        if (step->expectation == STOCK_EXITS) // only the interpreter's steps do
            continue;
        add_command(lit, step);
        last_file = step->command.items[step->command.count - 1];
    }
    bool done = !test->fault->miscompilation || check_against_bad_output(lit, last_file, error);
    stock_script_free(&script);
    return done;
}

static void add_input_command(LitTest *lit) {
    const TestCase *test = lit->test;
    if (!test->texts.count) {
        start_run(lit, "grep");
        buffer_printf(&lit->runs, " -v '^%s' %%s | xxd -r -p > %%t.%s\n", lit->marker,
                      lit->input.text);
    } else if (!lit->is_own_input) {
        start_run(lit, "spirv-as");
        buffer_printf(&lit->runs, " --target-env spv1.%u %s%%s -o %%t.%s\n",
                      binary_minor_version(buffer_bytes(&test->input)),
                      test->keeps_ids ? "--preserve-numeric-ids " : "", lit->input.text);
    }
}

static void append_input(const TestCase *test, Buffer *out) {
    buffer_append_text(out, "\n");
    if (test->texts.count)
        buffer_append_text(out, buffer_text(test->texts.items));
    for (size_t i = 0; !test->texts.count && i < test->input.size; i++)
        buffer_printf(out, "%02x%s", test->input.data[i], (i + 1) % HEX_LINE_BYTES ? "" : "\n");
    if (!text_ends_with(buffer_text(out), "\n"))
        buffer_append_text(out, "\n");
}

bool lit_write_test(const TestCase *test, const LitStyle *style, Buffer *out, Error *error) {
    Language language = test->observation->language;
    const char *extension = input_extension(language, buffer_bytes(&test->input));
    LitTest lit = {.test = test,
                   .marker = language == LANGUAGE_MLIR ? "//" : ";",
                   .input = path_format("in%s", extension),
                   .is_own_input = test->texts.count && language != LANGUAGE_SPIRV};
    buffer_printf(&lit.rest, "\n%s For %s in %s, as a %s file.\n", lit.marker, style->folder,
                  style->project,
                  language == LANGUAGE_SPIRV  ? ".spvasm"
                  : language == LANGUAGE_MLIR ? ".mlir"
                                              : ".ll");
    test_case_describe(test, lit.marker, &lit.rest);
    add_input_command(&lit);
    bool done = add_commands(&lit, error);
    append_input(test, &lit.rest);
    if (lit.needs_spirv_tools)
        buffer_printf(out, "%s REQUIRES: %s\n", lit.marker, style->feature);
    buffer_append_text(out, buffer_text(&lit.runs));
    // lit would take these for commands anywhere in the file, even in a string of the input.
    if (TEXT_CONTAINS_ANY(buffer_text(&lit.rest), "RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:",
                          "ALLOW_RETRIES:", "DEFINE:"))
        buffer_printf(out, "%s END.\n", lit.marker);
    buffer_append_text(out, buffer_text(&lit.rest));
    buffer_free(&lit.runs);
    buffer_free(&lit.rest);
    return done;
}
