#include "harness/observe/stock.h"

#include "base/process.h"
#include "oracles/disagreements.h"

#include <string.h>

static Path output_of(const Subject *subject) {
    const char *extension = subject->target->output_extension;
    return path_format("output%s", extension ? extension : "");
}

static StockStep *add_step(StockScript *script, const Subject *subject, const Settings *settings,
                           const char *input, StockExpectation expectation) {
    StockStep *step = &script->steps[script->count++];
    step->expectation = expectation;
    step->installed = subject->target->stock_command &&
                      subject->target->stock_command(&subject->build, settings, input,
                                                     output_of(subject).text, &step->command);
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

// Returns the step in which the tool's outcome shows.
static StockStep *add_tool_steps(StockScript *script, const Subject *subject, const Outcome *tool,
                                 const Settings *settings, const char *input) {
    StockExpectation expectation = expectation_of(tool->verdict);
    if (!subject->target->stock_pair)
        return add_step(script, subject, settings, input, expectation);
    CommandPair pair = {0};
    bool installed =
        subject->target->stock_pair(&subject->build, tool, input, output_of(subject).text, &pair);
    script->steps[script->count++] = (StockStep){.command = pair.first, .installed = installed};
    if (pair.second.count > 0)
        script->steps[script->count++] =
            (StockStep){.command = pair.second, .installed = installed};
    StockStep *last = &script->steps[script->count - 1];
    last->expectation = expectation;
    return last;
}

static void add_validation(StockScript *script, const Subject *validator, const Settings *settings,
                           const char *file, bool is_accepted) {
    StockStep *step =
        add_step(script, validator, settings, file, is_accepted ? STOCK_SUCCEEDS : STOCK_FAILS);
    TEXT_FORMAT(step->remark, "%s %s it", validator->build.version,
                is_accepted ? "accepts" : "rejects");
}

static Settings environment_only(const char *environment) {
    Settings settings = {0};
    TEXT_COPY(settings.environment, environment);
    return settings;
}

static void add_reassembly(StockScript *script, const Subject *subject, const RunResult *run_result,
                           const char *input) {
    const Subject *assembler = run_result->assembler;
    bool assembles = outcome_is(run_result->observation.reassembly, VERDICT_ACCEPTED);
    StockStep *step = add_step(script, assembler, &REASSEMBLY_SETTINGS, output_of(subject).text,
                               assembles ? STOCK_SUCCEEDS : STOCK_FAILS);
    if (!assembles) {
        TEXT_COPY(step->remark, "fails");
        return;
    }
    step = &script->steps[script->count++];
    *step = (StockStep){.installed = true, .expectation = STOCK_FAILS, .remark = "they differ"};
    text_list_split(&step->command, "cmp --ignore-initial=20", " ");
    text_list_add(&step->command, input);
    text_list_add(&step->command, output_of(assembler).text);
}

static bool is_kind(const RunResult *run_result, const char *kind) {
    return run_result->has_fault && text_equal(run_result->fault.kind, kind);
}

StockScript stock_script(const Subject *subject, const RunResult *run_result, const Fault *fault,
                         const char *input) {
    (void)fault;
    StockScript script = {0};
    if (!subject->target->stock_command && !subject->target->stock_pair)
        return script;
    const Observation *seen = &run_result->observation;
    const Settings *settings = &run_result->settings;
    if (is_kind(run_result, KIND_VERSIONS_DISAGREE) || is_kind(run_result, KIND_ACCEPTS_INVALID)) {
        add_validation(&script, subject, settings, input, true);
        if (outcome_is(seen->peer.outcome, VERDICT_REJECTED) &&
            (seen->peer.is_newer || is_kind(run_result, KIND_VERSIONS_DISAGREE)))
            add_validation(&script, run_result->peer, settings, input, false);
        return script;
    }
    // A finding about a valid input starts by showing that it is valid.
    if (run_result->has_fault && !verdict_is_crash(seen->tool->verdict) && seen->input_check) {
        Settings plain =
            environment_only(seen->consumer_check ? seen->consumer_environment : seen->environment);
        add_validation(&script, run_result->validator, &plain, input, true);
    }
    // Named ids are numbered anew, so cmp would find a difference in any module.
    Settings tool_settings = *settings;
    if (is_kind(run_result, KIND_ROUND_TRIP) && outcome_is(seen->reassembly, VERDICT_ACCEPTED) &&
        !text_ends_with(run_result->fault.signature, ": id") &&
        !settings_has_flag(settings, "--raw-id"))
        settings_add_flag(&tool_settings, "--raw-id");
    StockStep *step = add_tool_steps(&script, subject, seen->tool, &tool_settings, input);
    if (*seen->tool->assertion_place)
        TEXT_COPY(step->expected_text, seen->tool->message);
    if (is_kind(run_result, KIND_ROUND_TRIP)) {
        add_reassembly(&script, subject, run_result, input);
    } else if (is_kind(run_result, KIND_INVALID_OUTPUT) && seen->output_check) {
        Settings plain = environment_only(seen->environment);
        add_validation(&script, run_result->validator, &plain, output_of(subject).text, false);
    } else if (script.count > 1 && step->expectation != STOCK_SUCCEEDS) {
        TEXT_COPY(step->remark, "fails");
    }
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
        buffer_append_text(text, step->expectation == STOCK_BLOWS_UP ? ")" : "");
        buffer_printf(text, "%s%s\n", step->remark[0] ? "  # " : "", step->remark);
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
