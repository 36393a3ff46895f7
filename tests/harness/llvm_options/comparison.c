#include "tests/harness/llvm_options/comparison.h"

#include "base/process.h"
#include "harness/input/input.h"
#include "harness/observe/stock.h"
#include "harness/options/parse.h"
#include "harness/options/stock_call.h"
#include "harness/options/vary.h"

#include <criterion/criterion.h>

Tool tool_open(const char *name) {
    Tool tool = {.subject = require_subject(name)};
    Error error;
    tool.observer = observer_open(&tool.subject, false, &error);
    cr_assert(tool.observer, "%s", error.text);
    return tool;
}

void tool_close(Tool *tool) {
    observer_close(tool->observer);
}

Settings settings_of(const Tool *tool, const char *flags) {
    Settings settings = {0};
    Error error;
    cr_assert(options_parse_text(tool->subject.target, flags, &settings, &error), "%s", error.text);
    return settings;
}

const RunResult *run_with(Tool *tool, Bytes input, const char *flags) {
    Settings settings = settings_of(tool, flags);
    return observer_run_with(tool->observer, input, &settings, RUN_FULL);
}

Settings settings_of_command(const char *command, const char *target) {
    TextList words = {0};
    text_list_split(&words, command, " ");
    StockCall call;
    Error error;
    cr_assert(stock_call_parse(&words, NULL, NULL, &call, &error), "%s", error.text);
    cr_expect_str_eq(call.subject.target->name, target);
    stock_call_free(&call);
    text_list_free(&words);
    return call.settings;
}

// Returns how the last step that ran ended.
static ProcessResult run_script(const StockScript *script, const char *folder) {
    ProcessResult result = {0};
    for (size_t i = 0; i < script->count && result.exit_code == 0 && !result.signal; i++) {
        buffer_free(&result.output);
        result = process_run(&script->steps[i].command, &(ProcessLimits){folder, 20, 0});
    }
    return result;
}

const RunResult *expect_stock_equals(Tool *tool, Bytes input, const Settings *settings) {
    const Target *target = tool->subject.target;
    const RunResult *result = observer_run_with(tool->observer, input, settings, RUN_FULL);
    const Outcome *outcome = result->observation.tool;
    Path folder, name = path_format("input%s", input_extension(target->language, input));
    Error error;
    cr_assert(folder_make_temporary(&folder, &error) &&
                  file_write(path_join(folder.text, name.text).text, input, &error),
              "%s", error.text);
    StockScript script = stock_script(&tool->subject, result, NULL, name.text);
    ProcessResult stock = run_script(&script, folder.text);
    Buffer commands = {0}, output = {0};
    stock_script_print(&script, false, &commands);
    buffer_printf(&commands, "%s: %s\n%.500s", verdict_name(outcome->verdict), outcome->message,
                  buffer_text(&stock.output));
    cr_expect_eq(stock.signal != 0, verdict_is_crash(outcome->verdict), "%s",
                 buffer_text(&commands));
    cr_expect_eq(!stock.signal && stock.exit_code == 0, outcome->verdict == VERDICT_ACCEPTED, "%s",
                 buffer_text(&commands));
    Path written = path_format("%s/output%s", folder.text, target->output_extension);
    if (outcome->verdict == VERDICT_ACCEPTED && outcome->output.size)
        cr_expect(file_read(written.text, INPUT_SIZE_MAX, &output, &error) &&
                      bytes_equal(buffer_bytes(&output), outcome->output),
                  "the outputs differ: %s", buffer_text(&commands));
    folder_remove(folder.text);
    buffer_free(&commands);
    buffer_free(&output);
    buffer_free(&stock.output);
    stock_script_free(&script);
    return result;
}

unsigned expect_stock_equals_on_seeds(const char *subject, const char *folder, size_t stride,
                                      unsigned rounds) {
    Tool tool = tool_open(subject);
    TextList seeds = shipped_seeds(folder);
    Random random = {1};
    unsigned accepted = 0;
    for (size_t i = 0; i < seeds.count; i += stride) {
        Buffer seed = load_input(seeds.items[i]), bare = {0};
        Settings settings;
        settings_extract(tool.subject.target->language, buffer_bytes(&seed), &settings, &bare);
        const RunResult *plain = observer_run(tool.observer, buffer_bytes(&seed), RUN_FULL);
        bool is_valid = plain->observation.tool->verdict != VERDICT_GATED;
        for (unsigned round = 0; is_valid && round < rounds; round++) {
            options_vary(&tool.subject, buffer_bytes(&bare), &random, &settings);
            const RunResult *result = expect_stock_equals(&tool, buffer_bytes(&bare), &settings);
            accepted += result->observation.tool->verdict == VERDICT_ACCEPTED;
        }
        buffer_free(&seed);
        buffer_free(&bare);
    }
    text_list_free(&seeds);
    tool_close(&tool);
    return accepted;
}
