#include "harness/stock.h"

#include "base/process.h"

#include <string.h>

static StockStep *add_step(StockScript *script, const Subject *subject, const Settings *settings,
                           const char *input, StockExpectation expectation) {
    const Target *target = subject->target;
    StockStep *step = &script->steps[script->count++];
    Path output = path_format("output%s", target->output_extension ? target->output_extension : "");
    step->expectation = expectation;
    step->installed =
        target->stock_command(&subject->build, settings, input, output.text, &step->command);
    return step;
}

static StockExpectation expectation_of(Verdict verdict) {
    if (verdict == VERDICT_TIMEOUT)
        return STOCK_HANGS;
    if (verdict == VERDICT_OUT_OF_MEMORY)
        return STOCK_BLOWS_UP;
    if (verdict_is_crash(verdict))
        return STOCK_CRASHES;
    return verdict == VERDICT_ACCEPTED ? STOCK_SUCCEEDS : STOCK_FAILS;
}

StockScript stock_script(const Subject *subject, const Examination *examination,
                         const char *input) {
    StockScript script = {0};
    if (!subject->target->stock_command)
        return script;
    const Outcome *tool = examination->observation.tool;
    StockStep *step =
        add_step(&script, subject, &examination->settings, input, expectation_of(tool->verdict));
    if (*tool->assertion_place)
        TEXT_COPY(step->expected_text, tool->message);
    return script;
}

void stock_script_free(StockScript *script) {
    for (size_t i = 0; i < script->count; i++)
        text_list_free(&script->steps[i].command);
    script->count = 0;
}

void stock_script_print(const StockScript *script, bool with_folders, Buffer *text) {
    for (size_t i = 0; i < script->count; i++) {
        const StockStep *step = &script->steps[i];
        const TextList *command = &step->command;
        if (step->expectation == STOCK_BLOWS_UP)
            buffer_printf(text, "(ulimit -v %zu; ", FULL_MEMORY_LIMIT >> 10);
        shell_quote(text, with_folders ? command->items[0] : path_name(command->items[0]));
        buffer_append_text(text, " ");
        shell_quote_all(text, &(TextList){command->items + 1, command->count - 1, 0});
        buffer_append_text(text, step->expectation == STOCK_BLOWS_UP ? ")\n" : "\n");
    }
}

static bool meets_expectation(const StockStep *step, const ProcessResult *result) {
    static const char *const sanitizer_marks[] = {"Sanitizer", "runtime error: ", NULL};
    const char *output = buffer_text(&result->output);
    bool crashed = (result->signal && !result->timed_out) ||
                   (result->exit_code != 0 && text_contains_any(output, sanitizer_marks));
    if (!strstr(output, step->expected_text))
        return false;
    switch (step->expectation) {
    case STOCK_SUCCEEDS:
        return result->exit_code == 0;
    case STOCK_FAILS:
        return result->exit_code > 0 && !crashed;
    case STOCK_HANGS:
        return result->timed_out;
    default:
        return crashed;
    }
}

static StockResult run_steps(const StockScript *script, const char *folder, Buffer *output) {
    for (size_t i = 0; i < script->count; i++) {
        const StockStep *step = &script->steps[i];
        ProcessLimits limits = {folder, FULL_LIMIT_SECONDS,
                                step->expectation == STOCK_BLOWS_UP ? FULL_MEMORY_LIMIT : 0};
        ProcessResult result = process_run(&step->command, &limits);
        bool met = meets_expectation(step, &result);
        buffer_assign(output, buffer_bytes(&result.output));
        buffer_free(&result.output);
        if (!met)
            return STOCK_DIFFERS;
    }
    return STOCK_CONFIRMED;
}

StockResult stock_check(const StockScript *script, const char *input, Bytes contents,
                        Buffer *output) {
    bool installed = script->count > 0;
    for (size_t i = 0; i < script->count; i++)
        installed = installed && script->steps[i].installed;
    Path folder;
    Error error;
    if (!installed || !folder_make_temporary(&folder, &error))
        return STOCK_UNAVAILABLE;
    StockResult result = file_write(path_join(folder.text, input).text, contents, &error)
                             ? run_steps(script, folder.text, output)
                             : STOCK_UNAVAILABLE;
    folder_remove(folder.text);
    return result;
}

const char *stock_result_name(StockResult result) {
    static const char *const names[] = {"unavailable", "confirmed", "differs"};
    return names[result];
}
