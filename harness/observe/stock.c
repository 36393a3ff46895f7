#include "harness/observe/stock.h"

#include "base/process.h"
#include "harness/builds/resources.h"
#include "harness/exec/slowdown.h"
#include "harness/observe/references.h"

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
    bool installed = subject->target->stock_pair(&subject->build, settings, tool, input,
                                                 output_of(subject).text, &pair);
    script->steps[script->count++] = (StockStep){.command = pair.first, .installed = installed};
    if (pair.second.count > 0)
        script->steps[script->count++] =
            (StockStep){.command = pair.second, .installed = installed};
    StockStep *last = &script->steps[script->count - 1];
    last->expectation = expectation;
    return last;
}

static void add_comparison(StockScript *script, const char *input, const char *output) {
    StockStep *step = &script->steps[script->count++];
    *step = (StockStep){.installed = true, .expectation = STOCK_FAILS, .remark = "they differ"};
    text_list_split(&step->command, "cmp --ignore-initial=20", " ");
    text_list_add(&step->command, input);
    text_list_add(&step->command, output);
}

// Adds the steps that cut a bundle into files, and their names. A single module stays as it is.
static void add_input_files(StockScript *script, const Subject *subject, Bytes bytes,
                            const char *input, TextList *files) {
    Bundle bundle = bundle_split(bytes);
    if (!target_takes_bundles(subject->target) || bundle.count == 1) {
        text_list_add(files, input);
        return;
    }
    for (size_t i = 0; i < bundle.count; i++) {
        Bytes module = bundle.modules[i];
        text_list_add(files, path_format("module-%zu.spv", i + 1).text);
        StockStep *step = &script->steps[script->count++];
        *step = (StockStep){.installed = true};
        text_list_add(&step->command, "dd");
        text_list_add(&step->command, path_format("if=%s", input).text);
        text_list_split(&step->command,
                        path_format("of=%s bs=4 skip=%zu count=%zu status=none", files->items[i],
                                    (size_t)(module.data - bytes.data) / 4, module.size / 4)
                            .text,
                        " ");
    }
}

// Puts the other files after the command's last mention of the first.
static void name_all_files(TextList *command, const TextList *files) {
    size_t last = 0;
    for (size_t i = 0; i < command->count; i++)
        last = text_equal(command->items[i], files->items[0]) ? i : last;
    TextList whole = {0};
    for (size_t i = 0; i < command->count; i++) {
        text_list_add(&whole, command->items[i]);
        for (size_t file = 1; i == last && file < files->count; file++)
            text_list_add(&whole, files->items[file]);
    }
    text_list_free(command);
    *command = whole;
}

static void add_interpreter_step(StockScript *script, const PlannedStep *planned,
                                 const char *module) {
    StockStep *step = &script->steps[script->count++];
    *step = (StockStep){.installed = true, .expectation = STOCK_EXITS};
    text_list_add(&step->command, resource_program().text);
    text_list_add(&step->command, "run");
    text_list_add(&step->command, module);
    text_list_add(&step->command, "--input");
    text_list_add(&step->command, planned->interpreter_input);
    TEXT_COPY(step->expected_text, planned->expected_text);
    TEXT_COPY(step->remark, planned->remark);
}

static StockStep *add_planned_step(StockScript *script, const Subject *tool,
                                   const PlannedStep *planned, const char *input) {
    Settings settings;
    TEXT_COPY(settings.environment, planned->environment);
    TEXT_COPY(settings.flags, planned->flags);
    StockStep *step = add_tool_steps(script, tool, planned->outcome, &settings, input);
    TEXT_COPY(step->remark, planned->remark ? planned->remark : "");
    if (*planned->outcome->assertion_place)
        TEXT_COPY(step->expected_text, planned->outcome->message);
    return step;
}

StockScript stock_script(const Subject *subject, const RunResult *run_result, const Fault *fault,
                         const char *input) {
    return stock_script_with_stand_in(subject, NULL, run_result, fault, input);
}

StockScript stock_script_with_stand_in(const Subject *subject, const Build *stand_in,
                                       const RunResult *run_result, const Fault *fault,
                                       const char *input) {
    StockScript script = {.slowdown = slowdown_of(&subject->build)};
    if (!subject->target->stock_command && !subject->target->stock_pair)
        return script;
    StockPlan plan = oracles_stock_plan(&run_result->observation, fault);
    Path output = {""};
    TextList files = {0};
    add_input_files(&script, subject, run_result->observation.input, input, &files);
    for (const PlannedStep *planned = plan.steps; planned < plan.steps + plan.count; planned++) {
        if (planned->interpreter_input) {
            add_interpreter_step(&script, planned, planned->reads_output ? output.text : input);
            continue;
        }
        const Subject *tool = planned->tool ? reference_subject(planned->tool) : subject;
        Subject replaced;
        if (stand_in && text_equal(tool->build.library, subject->build.library)) {
            replaced = (Subject){.target = tool->target, .build = *stand_in};
            tool = &replaced;
        }
        if (planned->reads_output)
            add_planned_step(&script, tool, planned, output.text);
        else if (target_takes_bundles(tool->target))
            name_all_files(&add_planned_step(&script, tool, planned, files.items[0])->command,
                           &files);
        else
            for (size_t i = 0; i < files.count; i++)
                add_planned_step(&script, tool, planned, files.items[i]);
        if (tool->target->output_extension)
            output = output_of(tool);
        if (planned->output_must_differ)
            add_comparison(&script, input, output.text);
    }
    text_list_free(&files);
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
    case STOCK_EXITS:
        return result->exit_code >= 0 && !crashed;
    case STOCK_HANGS:
        return result->timed_out;
    default:
        return crashed;
    }
}

static StockResult run_steps(const StockScript *script, const char *folder, Buffer *output) {
    for (size_t i = 0; i < script->count; i++) {
        const StockStep *step = &script->steps[i];
        // The run that found a hang has had the longer limit already.
        unsigned slowdown = step->expectation == STOCK_HANGS ? 1 : script->slowdown;
        ProcessLimits limits = {folder, FULL_LIMIT_SECONDS * slowdown,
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

bool stock_script_is_installed(const StockScript *script) {
    bool installed = script->count > 0;
    for (size_t i = 0; i < script->count; i++)
        installed = installed && script->steps[i].installed;
    return installed;
}

StockResult stock_check(const StockScript *script, const char *input, Bytes contents,
                        Buffer *output) {
    Path folder;
    Error error;
    if (!stock_script_is_installed(script) || !folder_make_temporary(&folder, &error))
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
