#include "base/log.h"
#include "base/process.h"
#include "campaign/findings/builds_table.h"
#include "cli/command.h"
#include "cli/tables.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Arguments *arguments;
    Choice choice;
    ToolCache tools;
    json_t *results;
    bool has_found;
    bool has_failed;
} Repro;

// The command that makes `file`, for an input that the stock tool cannot read as it is.
static void describe_preparation(json_t *result, const Reproducer *reproducer,
                                 const Subject *subject, const Input *input, const char *file) {
    const char *path = reproducer->path.text;
    Buffer line = {0};
    Subject assembler;
    Error absent;
    Path program;
    if (input->language == LANGUAGE_SPIRV && reproducer->input.language == LANGUAGE_SPIRV_TEXT &&
        !reproducer->input.rewritten && !text_equal(path, "-") &&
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
        buffer_printf(&line, " --target %s --save %s", subject->target->name, file);
    }
    field_set_text(result, "prepare", buffer_text(&line));
    buffer_free(&line);
}

static void describe_stock(json_t *result, const Reproducer *reproducer, const Subject *subject,
                           const Input *input, const RunResult *run_result, const Fault *fault) {
    const char *path = reproducer->path.text;
    Path file = path_format("%s%s", *path == '-' ? "./" : "", path);
    if (input->rewritten || text_equal(path, "-")) {
        file =
            path_format("input%s", input_extension(input->language, buffer_bytes(&input->bytes)));
        describe_preparation(result, reproducer, subject, input, file.text);
    }
    StockScript script = stock_script(subject, run_result, fault, file.text);
    evidence_add_stock(result, &script, true);
    stock_script_free(&script);
}

static void print_fault(const Repro *repro, const json_t *result) {
    printf("  finding %s: %s, rank %" PRIu64 ", on %s input\n", field_text(result, "id"),
           field_text(result, "kind"), field_count(result, "rank"),
           field_flag(result, "input_valid") ? "valid" : "invalid");
    print_indented(2, field_text(result, "detail"));
    size_t index;
    const json_t *frame;
    json_array_foreach (json_object_get(result, "stack"), index, frame)
        printf("    #%-2zu %s\n", index, json_string_value(frame));
    printf("  To reduce it:\n    %s reduce", command_program());
    print_word(field_text(result, "file"));
    const char *library = field_text(result, "library");
    printf(" --target %s%s", field_text(result, "target"), *library ? " --lib" : "@");
    if (*library)
        print_word(library);
    else
        fputs(field_text(result, "build"), stdout);
    static const char *const passed_on[] = {"env", "passes", NULL};
    for (const char *const *name = passed_on; *name; name++) {
        if (arguments_has(repro->arguments, *name)) {
            printf(" --%s", *name);
            print_word(arguments_text(repro->arguments, *name, ""));
        }
    }
    printf(" -o reduced%s\n", field_text(result, "extension"));
}

// Several targets refuse an invalid input in the same words.
static bool repeats_a_message(const json_t *earlier_results, const json_t *result) {
    size_t index;
    const json_t *earlier;
    json_array_foreach (earlier_results, index, earlier)
        if (field_is(earlier, "file", field_text(result, "file")) &&
            field_is(earlier, "message", field_text(result, "message")))
            return true;
    return false;
}

static void print_result(const Repro *repro, const json_t *result, bool is_one_of_many) {
    bool has_fault = field_flag(result, "finding");
    printf("%s on %s@%s: %s%s\n", field_text(result, "file"), field_text(result, "target"),
           field_text(result, "build"), field_text(result, has_fault ? "title" : "verdict"),
           has_fault ? "" : "; no finding");
    if (has_fault)
        print_fault(repro, result);
    else if (!repeats_a_message(repro->results, result))
        print_indented(2, field_text(result, "message"));
    const char *command = field_text(json_object_get(result, "stock"), "command");
    if (*command && (has_fault || !is_one_of_many)) {
        puts("  With the stock tool:");
        print_indented(4, field_text(result, "prepare"));
        print_indented(4, command);
    }
    if (json_object_get(result, "builds"))
        print_builds(result);
}

static bool shows_fault(const json_t *result) {
    bool found = field_flag(result, "finding");
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(result, "builds"), index, row)
        found |= *field_text(row, "id") != '\0';
    return found;
}

// One result for each fault, with the finding's own first, or else one for the tool's verdict.
static json_t *describe_run(const Reproducer *reproducer, const Subject *subject,
                            const Input *input, const RunResult *run_result) {
    const FaultList *faults = &run_result->faults;
    const Fault *recorded = fault_list_find(faults, field_text(reproducer->finding, "id"));
    if (faults->count && reproducer->finding && !recorded)
        notice("%s: this is not the fault that was recorded as %s", reproducer->path.text,
               field_text(reproducer->finding, "id"));
    json_t *results = json_array();
    for (size_t i = 0; i == 0 || i < faults->count; i++) {
        const Fault *fault = faults->count ? &faults->items[i] : NULL;
        json_t *result = json_object();
        field_set_text(result, "file", reproducer->path.text);
        field_set_text(result, "extension",
                       input_extension(input->language, buffer_bytes(&input->bytes)));
        field_set_flag(result, "finding", fault != NULL);
        evidence_describe(result, subject, run_result, fault);
        describe_stock(result, reproducer, subject, input, run_result, fault);
        json_array_insert_new(results, fault == recorded ? 0 : i, result);
    }
    return results;
}

static bool run_on(Repro *repro, const Reproducer *reproducer, const Subject *subject,
                   const Input *input, const Settings *settings, bool is_one_of_many,
                   Error *error) {
    Bytes bytes = buffer_bytes(&input->bytes);
    const char *save = arguments_text(repro->arguments, "save", NULL);
    Observer *observer = tool_cache_observer(&repro->tools, subject, error);
    if (!observer || (save && !file_write(save, bytes, error)))
        return false;
    json_t *results = describe_run(reproducer, subject, input,
                                   observer_run_with(observer, bytes, settings, RUN_FULL)),
           *result;
    size_t index;
    json_array_foreach (results, index, result) {
        if (arguments_has(repro->arguments, "all-builds"))
            builds_table_add(result, &repro->tools, subject, bytes);
        repro->has_found |= shows_fault(result);
        if (!arguments_has(repro->arguments, "json"))
            print_result(repro, result, is_one_of_many);
        json_array_append(repro->results, result);
    }
    json_decref(results);
    return true;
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
        done = done &&
               run_on(repro, &reproducer, subject, &input, &settings, subjects.count > 1, error);
        input_free(&input);
    }
    subject_list_free(&subjects);
    reproducer_close(&reproducer);
    return done;
}

static ExitStatus run(const Arguments *arguments, Error *error) {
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
    OPTION_ENV,
    OPTION_PASSES,
    {"all-builds", NULL, "add a table of every installed build of the target", 0},
    {"save", "FILE", "write the exact bytes that the tool gets", 0},
    OPTION_JSON,
    OPTION_VERBOSE,
    {0},
};

const Command command_repro = {
    .name = "repro",
    .operands = "FILE|FINDING...",
    .summary = "Run inputs in fresh processes, and print the verdict and the stock command",
    .options = OPTIONS,
    .operands_least = 1,
    .operands_most = SIZE_MAX,
    .run = run,
};
