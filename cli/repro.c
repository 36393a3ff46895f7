#include "base/log.h"
#include "base/process.h"
#include "campaign/findings/builds_table.h"
#include "campaign/findings/wrong_code.h"
#include "cli/command.h"
#include "cli/tables.h"
#include "oracles/profile.h"
#include "spirv/bundle.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Arguments *arguments;
    Choice choice;
    ToolCache tools;
    json_t *results;
    TextList messages; // that were printed for the current file
    bool has_found;
    bool has_failed;
} Repro;

// One input on one subject.
typedef struct {
    const Reproducer *reproducer;
    const Subject *subject;
    const Input *input;
    const TextList *other_modules;
    const RunResult *result;
    bool is_one_of_many;
} Run;

// The command that makes `file`, for an input that the stock tool cannot read as it is.
static void describe_preparation(Finding *result, const Run *run, const char *file) {
    const Reproducer *reproducer = run->reproducer;
    const Input *input = run->input;
    const char *path = reproducer->path.text;
    Buffer line = {0};
    Subject assembler;
    Error absent; // spvhound then stands in for the assembler
    Path program;
    if (input->language == LANGUAGE_SPIRV && reproducer->input.language == LANGUAGE_SPIRV_TEXT &&
        !reproducer->input.rewritten && !text_equal(path, "-") &&
        bundle_split(buffer_bytes(&input->bytes)).count == 1 &&
        catalog_newest(&target_as, &assembler, &absent)) {
        build_program(&assembler.build, "spirv-as", program.text);
        shell_quote(&line, program.text);
        buffer_printf(&line, " --target-env spv1.%u %s", input->bytes.data[5],
                      strstr(buffer_text(&reproducer->input.bytes), "; Bound:")
                          ? "--preserve-numeric-ids "
                          : "");
        shell_quote(&line, path);
        buffer_printf(&line, " -o %s", file);
    } else {
        buffer_printf(&line, "%s repro ", command_program());
        shell_quote(&line, path);
        for (size_t i = 0; i < run->other_modules->count; i++) {
            buffer_append_text(&line, " --with ");
            shell_quote(&line, run->other_modules->items[i]);
        }
        buffer_printf(&line, " --target %s --save %s", run->subject->target->name, file);
    }
    member_set(&result->prepare, buffer_text(&line));
    buffer_free(&line);
}

static const char *extension_of(const Run *run) {
    return input_extension(run->input->language, buffer_bytes(&run->input->bytes));
}

static void describe_stock(Finding *result, const Run *run, const Fault *fault) {
    const char *path = run->reproducer->path.text;
    Path file = path_format("%s%s", *path == '-' ? "./" : "", path);
    if (run->input->rewritten || text_equal(path, "-")) {
        file = path_format("input%s", extension_of(run));
        describe_preparation(result, run, file.text);
    }
    evidence_add_stock(result, run->subject, run->result, fault, file.text, true);
}

static void print_reduce_command(const Repro *repro, const Run *run, const Finding *result) {
    printf("  To reduce it:\n    %s reduce", command_program());
    print_word(run->reproducer->path.text);
    printf(" --target %s%s", result->target, *result->library ? " --lib" : "@");
    if (*result->library)
        print_word(result->library);
    else
        fputs(result->build, stdout);
    print_options(repro->arguments, "baseline");
    print_options(repro->arguments, "env");
    print_options(repro->arguments, "passes");
    print_options(repro->arguments, "with");
    print_options(repro->arguments, "no-suppress");
    printf(" -o reduced%s\n", extension_of(run));
}

static void print_wrong_code(const WrongCode *wrong_code) {
    if (wrong_code->values.count)
        printf("  With the input %s:\n", wrong_code->input);
    for (size_t i = 0; i < wrong_code->values.count; i++) {
        const WrongValueRow *row = &wrong_code->values.items[i];
        printf("    %s: right %s, wrong %s\n", row->place, row->right, row->wrong);
    }
    if (*wrong_code->second_opinion.remark)
        printf("  Second opinion: %s\n", wrong_code->second_opinion.remark);
    if (*wrong_code->lines) {
        printf("  %s:\n", wrong_code_lines_heading(wrong_code));
        print_indented(4, wrong_code->lines);
    }
}

static void print_fault(const Finding *result) {
    printf("  finding %s: %s, rank %" PRIu64 ", on %s input\n", result->id, result->kind,
           result->rank, result->input_valid ? "valid" : "invalid");
    Path blame = finding_blame(result);
    if (*blame.text)
        printf("  At fault: %s\n", blame.text);
    if (result->on_baseline)
        printf("  %s\n", finding_is_regression(result) ? "New: the baseline does not show it."
                                                       : "The baseline shows it too.");
    print_indented(2, result->detail);
    print_wrong_code(&result->wrong_code);
    for (size_t i = 0; i < result->stack.count; i++)
        printf("    #%-2zu %s\n", i, result->stack.items[i]);
}

static void print_suppressed(const json_t *suppressed) {
    size_t index;
    const json_t *entry;
    json_array_foreach (suppressed, index, entry) {
        printf("  Suppressed: %s\n", field_text(entry, "title"));
        printf("    %s: %s\n", field_text(entry, "name"), field_text(entry, "reason"));
        printf("    --no-suppress %s reports it as a finding.\n", field_text(entry, "name"));
    }
}

static void print_result(Repro *repro, const Run *run, const Finding *result,
                         const json_t *suppressed) {
    bool has_fault = *result->id;
    json_t *file = document_text(run->reproducer->path.text);
    printf("%s on %s@%s: %s%s\n", json_string_value(file), result->target, result->build,
           has_fault ? result->title : result->verdict,
           has_fault             ? ""
           : *result->check_note ? "; not checked"
                                 : "; no finding");
    json_decref(file);
    if (has_fault) {
        print_fault(result);
        print_reduce_command(repro, run, result);
    } else if (!text_list_contains(&repro->messages, result->message)) {
        // Several targets refuse an invalid input in the same words.
        text_list_add(&repro->messages, result->message);
        print_indented(2, result->message);
    }
    print_suppressed(suppressed);
    if (*result->stock.command && (has_fault || !run->is_one_of_many)) {
        puts("  With the stock tool:");
        print_indented(4, result->prepare);
        print_indented(4, result->stock.command);
    }
    if (result->builds.count)
        print_builds(result);
}

static json_t *describe_suppressed(const RunResult *run_result) {
    json_t *entries = json_array();
    FOR_EACH_FAULT (fault, &run_result->suppressed) {
        json_t *entry = json_object();
        field_set_text(entry, "name", fault->suppression->name);
        field_set_text(entry, "reason", fault->suppression->reason);
        field_set_text(entry, "id", fault->id);
        field_set_text(entry, "kind", fault->kind);
        field_set_text(entry, "title", fault->title);
        json_array_append_new(entries, entry);
    }
    return entries;
}

// Says so if the fault is not the recorded one, or has another id now.
static void compare_with_recorded(const Run *run, const Fault *fault, Finding *result) {
    const Finding *recorded = &run->reproducer->finding;
    const char *path = run->reproducer->path.text;
    if (fault != evidence_fault_in(recorded, run->subject, run->result)) {
        notice("%s: this is not the fault that was recorded as %s", path, recorded->id);
        return;
    }
    for (size_t i = 0; i < recorded->aliases.count; i++)
        text_list_add(&result->aliases, recorded->aliases.items[i]);
    if (text_equal(fault->id, recorded->id))
        return;
    notice("%s: an earlier spvhound recorded this fault as %s", path, recorded->id);
    text_list_add(&result->aliases, recorded->id);
}

// With no fault in sight, a build that could not run leaves the question open.
static bool check_completeness(Repro *repro, const Finding *result, Error *error) {
    bool has_fault = *result->id;
    const char *problem = *result->check_note ? result->check_note : NULL;
    for (size_t i = 0; i < result->builds.count; i++) {
        const BuildRow *row = &result->builds.items[i];
        has_fault |= *row->id != '\0';
        if (!problem && text_equal(row->result, RESULT_NOT_RUN))
            problem = row->detail;
    }
    repro->has_found |= has_fault;
    if (has_fault && problem)
        notice("some checks could not run: %s", problem);
    return has_fault || !problem || fail(error, "could not be checked: %s", problem);
}

// `fault` is NULL for the tool's verdict. The run's first result carries what concerns all.
static bool report(Repro *repro, const Run *run, const Fault *fault, bool is_first, Error *error) {
    Finding result = finding_create();
    evidence_describe(&result, run->subject, run->result, fault);
    describe_stock(&result, run, fault);
    if (fault)
        wrong_code_complete(&result, &run->result->observation, fault);
    if (fault && is_first && run->reproducer->is_finding)
        compare_with_recorded(run, fault, &result);
    if (arguments_has(repro->arguments, "all-builds"))
        builds_table_add(&result, &repro->tools, run->subject, buffer_bytes(&run->input->bytes));
    json_t *suppressed = is_first ? describe_suppressed(run->result) : json_array();
    if (!arguments_has(repro->arguments, "json"))
        print_result(repro, run, &result, suppressed);

    json_t *object = json_object();
    field_set_text(object, "file", run->reproducer->path.text);
    field_set_text(object, "extension", extension_of(run));
    field_set_flag(object, "finding", fault != NULL);
    json_object_update_new(
        object, finding_fields_to_json(&result, FIELDS_OF_RUN | (fault ? FIELDS_OF_FAULT : 0)));
    json_object_set_new(object, "suppressed", suppressed);
    json_array_append_new(repro->results, object);
    bool is_complete = check_completeness(repro, &result, error) ||
                       fail(error, "%s: %s", run->reproducer->path.text, error->text);
    finding_free(&result);
    return is_complete;
}

// One result for each fault, with the finding's own first, or else one for the tool's verdict.
static bool run_on(Repro *repro, Run run, const Settings *settings, Error *error) {
    Bytes bytes = buffer_bytes(&run.input->bytes);
    const char *save = arguments_text(repro->arguments, "save", NULL);
    Observer *observer = tool_cache_observer(&repro->tools, run.subject, error);
    if (!observer || (save && !file_write(save, bytes, error)))
        return false;
    run.result = observer_run_with(observer, bytes, settings, RUN_FULL);
    const Fault *first = reproducer_fault(run.reproducer, run.subject, run.result);
    bool done = report(repro, &run, first, true, error);
    FOR_EACH_FAULT (fault, &run.result->faults)
        done = done && (fault == first || report(repro, &run, fault, false, error));
    return done;
}

static bool reproduce(Repro *repro, const char *name, Error *error) {
    Reproducer reproducer;
    SubjectList subjects = {0};
    bool done = reproducer_open(name, &reproducer, error) &&
                reproducer_subjects(&reproducer, &repro->choice, &subjects, error);
    for (size_t i = 0; done && i < subjects.count; i++) {
        const Subject *subject = &subjects.items[i];
        Input input;
        Settings settings;
        done = reproducer_prepare(&reproducer, subject, &repro->choice, &input, &settings, error);
        if (done && i == 0 && input.note[0])
            notice("%s: %s", name, input.note);
        Run run = {&reproducer, subject, &input, repro->choice.other_modules,
                   .is_one_of_many = subjects.count > 1};
        done = done && run_on(repro, run, &settings, error);
        input_free(&input);
    }
    text_list_free(&repro->messages);
    subject_list_free(&subjects);
    reproducer_close(&reproducer);
    return done;
}

static ExitStatus run_command(const Arguments *arguments, Error *error) {
    Choice choice = arguments_choice(arguments);
    if (arguments_has(arguments, "save") && (arguments->operands.count > 1 || !choice.target))
        return exit_status(fail(error, "--save needs one input and --target"));
    json_t *document = document_create();
    Repro repro = {
        .arguments = arguments, .choice = choice, .results = field_array(document, "results")};
    for (size_t i = 0; i < arguments->operands.count; i++) {
        Error problem;
        if (!reproduce(&repro, arguments->operands.items[i], &problem)) {
            notice("%s", problem.text);
            json_array_append_new(field_array(document, "errors"), document_text(problem.text));
            repro.has_failed = true;
        }
    }
    if (arguments_has(arguments, "json"))
        document_print(document, stdout);
    json_decref(document);
    tool_cache_close(&repro.tools);
    return repro.has_failed ? EXIT_UNABLE : repro.has_found ? EXIT_FOUND : EXIT_CLEAN;
}

static const Option OPTIONS[] = {
    OPTION_TARGET,
    OPTION_LIB,
    OPTION_BASELINE,
    OPTION_ENV,
    OPTION_PASSES,
    OPTION_WITH,
    {"all-builds", NULL, "add a table of every installed build of the target", 0},
    {"save", "FILE", "write the exact bytes that the tool gets", 0},
    OPTION_JSON,
    OPTION_NO_SUPPRESS,
    OPTION_STRICT,
    OPTION_VERBOSE,
    {0},
};

const Command command_repro = {
    .name = "repro",
    .operands = "FILE|FINDING...",
    .summary = "Run inputs in fresh processes, and print the verdict and the stock command",
    .options = OPTIONS,
    .tool_command_usage = "[OPTIONS]",
    .operands_least = 1,
    .operands_most = SIZE_MAX,
    .run = run_command,
};
