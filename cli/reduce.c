#include "campaign/reduce.h"

#include "base/clock.h"
#include "campaign/interrupt.h"
#include "campaign/notice.h"
#include "campaign/panel.h"
#include "cli/command.h"
#include "cli/tables.h"
#include "harness/assembly.h"

#include <strings.h>

static const double DEFAULT_SECONDS = 300;

// The subject on which the input shows its fault of highest rank.
typedef struct {
    Subject subject; // with no target until a fault is found
    ReduceGoal goal;
    Buffer input; // with its settings inside
} Patient;

static bool try_subject(Panel *panel, const Specimen *specimen, const Subject *subject,
                        const Choice *choice, Patient *patient, Error *error) {
    Input input;
    Settings settings, own;
    Buffer bare = {0}, whole = {0};
    Examiner *examiner = specimen_prepare(specimen, subject, choice, &input, &settings, error)
                             ? panel_examiner(panel, subject, error)
                             : NULL;
    if (examiner) {
        settings_extract(input.language, buffer_bytes(&input.bytes), &own, &bare);
        settings_embed(input.language, buffer_bytes(&bare), &settings, &whole);
        Bytes bytes = buffer_bytes(choice->environment || choice->flags ? &whole : &input.bytes);
        const Examination *examination = examiner_run(examiner, bytes, PATIENCE_FULL);
        if (examination->has_fault &&
            (!patient->subject.target || examination->fault.rank < patient->goal.fault.rank)) {
            patient->subject = *subject;
            patient->goal = reduce_goal(examination);
            buffer_assign(&patient->input, bytes);
        }
    }
    buffer_free(&bare);
    buffer_free(&whole);
    input_free(&input);
    return examiner != NULL;
}

static bool find_patient(Panel *panel, const Arguments *arguments, Patient *patient, Error *error) {
    const char *name = arguments->operands.items[0];
    Choice choice = arguments_choice(arguments);
    Specimen specimen;
    SubjectList subjects = {0};
    bool done = specimen_open(name, &specimen, error) &&
                specimen_subjects(&specimen, &choice, &subjects, error);
    for (size_t i = 0; done && i < subjects.count; i++)
        done = try_subject(panel, &specimen, &subjects.items[i], &choice, patient, error);
    char subject[SUBJECT_NAME_MAX];
    if (done && !patient->subject.target)
        fail(error, "%s: nothing to reduce: it shows no fault on %s", name,
             subjects.count == 1 ? subject_name(subjects.items, subject)
                                 : "the newest builds (--target names another)");
    subject_list_free(&subjects);
    specimen_close(&specimen);
    return done && patient->subject.target;
}

// A name that ends in .spvasm gets text, unless no text assembles to the module.
static bool write_result(const Patient *patient, Path *path, Error *error) {
    Bytes result = buffer_bytes(&patient->input);
    Buffer text = {0};
    if (patient->subject.target->language == LANGUAGE_SPIRV &&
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

static bool reduce(Panel *panel, Patient *patient, double seconds, Path *output, Error *error) {
    size_t size = patient->input.size;
    Breeder *breeder = panel_breeder(panel, &patient->subject, error);
    if (!breeder || !interrupt_catch(error))
        return false;
    bool is_complete =
        reduce_input(panel_examiner(panel, &patient->subject, error), breeder, &patient->goal,
                     (ReduceLimit){.deadline = clock_now() + seconds}, &patient->input);
    if (!write_result(patient, output, error))
        return false;
    char name[SUBJECT_NAME_MAX];
    json_t *title = document_text(patient->goal.fault.title);
    printf("%s: %s (%s)\nReduced from %zu to %zu bytes%s.\n", subject_name(&patient->subject, name),
           json_string_value(title), patient->goal.fault.id, size, patient->input.size,
           is_complete ? "" : ", and stopped before the end");
    json_decref(title);
    printf("To reproduce it: %s repro", command_program());
    print_word(output->text);
    bool is_local = text_equal(patient->subject.build.version, LOCAL_BUILD);
    printf(" --target %s%s", is_local ? patient->subject.target->name : name,
           is_local ? " --lib" : "");
    if (is_local)
        print_word(build_entry_file(&patient->subject.build));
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
    Panel panel = {0};
    Patient patient = {0};
    bool done = arguments_seconds(arguments, "time", &seconds, error) &&
                find_patient(&panel, arguments, &patient, error) &&
                reduce(&panel, &patient, seconds, &output, error);
    buffer_free(&patient.input);
    panel_close(&panel);
    return exit_status(done);
}

static const Option OPTIONS[] = {
    {"output", "FILE", "where the result goes; as assembly if the name ends in .spvasm", 'o'},
    OPTION_TARGET,
    OPTION_LIB,
    OPTION_ENV,
    OPTION_PASSES,
    {"time", "DURATION", "stop after this long with the best so far (default: 5m)", 0},
    {0},
};

const Command command_reduce = {
    .name = "reduce",
    .operands = "FILE|FINDING -o FILE",
    .summary = "Shrink an input and its settings while it shows the same fault",
    .options = OPTIONS,
    .operands_least = 1,
    .operands_most = 1,
    .run = run,
};
