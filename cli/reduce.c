#include "campaign/findings/reduce.h"

#include "base/clock.h"
#include "base/log.h"
#include "campaign/interrupt.h"
#include "campaign/tool_cache.h"
#include "cli/command.h"
#include "cli/tables.h"
#include "harness/builds/baseline.h"
#include "harness/input/assembly.h"
#include "harness/input/binary_ir.h"
#include "harness/input/ir_text.h"
#include "oracles/profile.h"

#include <strings.h>

static const double DEFAULT_SECONDS = 300;

// The subject on which the input shows its fault of highest rank.
typedef struct {
    Subject subject; // with no target until a fault is found
    ReduceGoal goal;
    Buffer input; // with its settings inside
} FaultyInput;

// Reduction needs the settings inside the input. One that has them already keeps its bytes.
static bool embed_settings(const Subject *subject, const Settings *settings, Input *input,
                           Error *error) {
    Settings own;
    Buffer bare = {0};
    settings_extract(input->language, buffer_bytes(&input->bytes), &own, &bare);
    bool done =
        (text_equal(own.environment, settings->environment) &&
         text_equal(own.flags, settings->flags)) ||
        ((!is_binary_ir(buffer_bytes(&bare)) || ir_text_from_binary(subject, &bare, error)) &&
         (settings_embed(input->language, buffer_bytes(&bare), settings, &input->bytes) ||
          fail(error, "it is too short to carry settings")));
    buffer_free(&bare);
    return done;
}

static bool try_subject(ToolCache *tools, const Reproducer *reproducer, const Subject *subject,
                        const Choice *choice, FaultyInput *faulty, Error *error) {
    Input input;
    Settings settings;
    Observer *observer =
        reproducer_prepare(reproducer, subject, choice, &input, &settings, error) &&
                (embed_settings(subject, &settings, &input, error) ||
                 fail(error, "%s: %s", reproducer->path.text, error->text))
            ? tool_cache_observer(tools, subject, error)
            : NULL;
    bool done = observer != NULL;
    if (observer) {
        Bytes bytes = buffer_bytes(&input.bytes);
        const RunResult *run_result = observer_run(observer, bytes, RUN_FULL);
        const Fault *fault = reproducer_fault(reproducer, subject, run_result);
        done = fault || !run_result->problem.text[0] ||
               fail(error, "%s: could not be checked: %s", reproducer->path.text,
                    run_result->problem.text);
        FOR_EACH_FAULT (covered, &run_result->suppressed)
            if (!fault)
                notice("%s: a fault on %s is suppressed; --no-suppress %s reduces it",
                       reproducer->path.text, subject->target->name, covered->suppression->name);
        if (fault && (!faulty->subject.target || fault->rank < faulty->goal.fault.rank)) {
            faulty->subject = *subject;
            faulty->goal = reduce_goal(run_result, fault);
            buffer_assign(&faulty->input, bytes);
        }
    }
    input_free(&input);
    return done;
}

static bool find_faulty_input(ToolCache *tools, const Arguments *arguments, FaultyInput *faulty,
                              Error *error) {
    const char *name = arguments->operands.items[0];
    Choice choice = arguments_choice(arguments);
    Reproducer reproducer;
    SubjectList subjects = {0};
    bool done = reproducer_open(name, &reproducer, error) &&
                reproducer_subjects(&reproducer, &choice, &subjects, error);
    for (size_t i = 0; done && i < subjects.count; i++)
        done = try_subject(tools, &reproducer, &subjects.items[i], &choice, faulty, error);
    char subject[SUBJECT_NAME_MAX];
    if (done && !faulty->subject.target)
        fail(error, "%s: nothing to reduce: it shows no fault on %s", name,
             subjects.count == 1 ? subject_name(subjects.items, subject)
                                 : "the newest builds (--target names another)");
    subject_list_free(&subjects);
    reproducer_close(&reproducer);
    return done && faulty->subject.target;
}

// A name that ends in .spvasm gets text, unless no text assembles to the module.
static bool write_result(const FaultyInput *faulty, Path *path, Error *error) {
    Bytes result = buffer_bytes(&faulty->input);
    Buffer text = {0};
    if (faulty->subject.target->language == LANGUAGE_SPIRV &&
        strcasecmp(path_extension(path->text), ".spvasm") == 0) {
        if (assembly_exact_text(result, &text)) {
            result = buffer_bytes(&text);
        } else {
            *path = path_format("%s.spv", path->text);
            notice("no assembly text gives exactly this module, so it is written as %s",
                   path->text);
        }
    }
    bool written = file_write(path->text, result, error);
    buffer_free(&text);
    return written;
}

static bool reduce(const Arguments *arguments, ToolCache *tools, FaultyInput *faulty,
                   double seconds, Path *output, Error *error) {
    size_t size = faulty->input.size;
    InputMutator *input_mutator = tool_cache_mutator(tools, &faulty->subject, error);
    if (!input_mutator || !interrupt_catch(error))
        return false;
    bool is_complete = reduce_input(
        tool_cache_observer(tools, &faulty->subject, error), input_mutator, &faulty->goal,
        (ReduceLimit){.deadline = clock_now() + seconds}, &faulty->input);
    if (!write_result(faulty, output, error))
        return false;
    char name[SUBJECT_NAME_MAX];
    json_t *title = document_text(faulty->goal.fault.title);
    printf("%s: %s (%s)\nReduced from %zu to %zu bytes%s.\n", subject_name(&faulty->subject, name),
           json_string_value(title), faulty->goal.fault.id, size, faulty->input.size,
           is_complete ? "" : ", and stopped before the end");
    json_decref(title);
    printf("To reproduce it: %s repro", command_program());
    print_word(output->text);
    bool is_local = text_equal(faulty->subject.build.version, LOCAL_BUILD);
    printf(" --target %s%s", is_local ? faulty->subject.target->name : name,
           is_local ? " --lib" : "");
    if (is_local)
        print_word(build_entry_file(&faulty->subject.build));
    if (faulty->subject.baseline) {
        printf(" --baseline");
        print_word(baseline_name(faulty->subject.baseline));
    }
    print_options(arguments, "no-suppress");
    putchar('\n');
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    Path output = path_format("%s", arguments_text(arguments, "output", ""));
    if (!output.text[0])
        return exit_status(fail(error, "reduce needs -o FILE"));
    if (!path_is_folder(path_parent(output.text).text))
        return exit_status(fail(error, "%s: its folder does not exist", output.text));
    double seconds = DEFAULT_SECONDS;
    ToolCache tools = {0};
    FaultyInput faulty = {0};
    bool done = arguments_seconds(arguments, "time", &seconds, error) &&
                find_faulty_input(&tools, arguments, &faulty, error) &&
                reduce(arguments, &tools, &faulty, seconds, &output, error);
    buffer_free(&faulty.input);
    tool_cache_close(&tools);
    return exit_status(done);
}

static const Option OPTIONS[] = {
    {"output", "FILE", "where the result goes; as assembly if the name ends in .spvasm", 'o'},
    OPTION_TARGET,
    OPTION_LIB,
    OPTION_BASELINE,
    OPTION_ENV,
    OPTION_PASSES,
    OPTION_WITH,
    {"time", "DURATION", "stop after this long with the best so far (default: 5m)", 0},
    OPTION_NO_SUPPRESS,
    OPTION_STRICT,
    OPTION_VERBOSE,
    {0},
};

const Command command_reduce = {
    .name = "reduce",
    .operands = "FILE|FINDING -o FILE",
    .summary = "Shrink an input and its settings while it shows the same fault",
    .options = OPTIONS,
    .tool_command_usage = "-o FILE [OPTIONS]",
    .operands_least = 1,
    .operands_most = 1,
    .run = run,
};
