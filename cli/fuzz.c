#include "base/log.h"
#include "campaign/campaign.h"
#include "campaign/findings/lookup.h"
#include "cli/command.h"
#include "cli/status.h"
#include "cli/tables.h"
#include "harness/builds/baseline.h"
#include "harness/builds/resources.h"

#include <inttypes.h>

static const double DEFAULT_SECONDS = 600;

static void add_once(SubjectList *subjects, const Subject *subject) {
    for (size_t i = 0; i < subjects->count; i++)
        if (subject_equal(&subjects->items[i], subject))
            return;
    subject_list_add(subjects, subject);
}

static bool add_installed(SubjectList *subjects, Error *error) {
    for (size_t i = 0; i < target_count; i++) {
        const Target *target = target_table[i];
        Subject subject;
        if (target->internal || target->must_be_named || !target->family)
            continue;
        if (catalog_find(target->name, &subject, error))
            subject_list_add(subjects, &subject);
        else
            notice("%s", error->text);
    }
    return subjects->count > 0 || fail(error, "no target is installed: run scripts/setup");
}

static bool choose_subjects(const Arguments *arguments, CampaignOptions *options, Error *error) {
    const TextList *names = &arguments->operands;
    Choice choice = arguments_choice(arguments);
    options->may_drop_subjects = !names->count && !choice.library;
    if (options->may_drop_subjects)
        return add_installed(&options->subjects, error);
    if (!names->count && path_is_folder(choice.library))
        return user_build_open_all(choice.library, &options->subjects, error);
    for (size_t i = 0; i == 0 || i < names->count; i++) {
        Subject subject;
        choice.target = names->count ? names->items[i] : NULL;
        if (!choice_subject(&choice, &subject, error))
            return false;
        if (subject.target->internal)
            return fail(error, "%s is not a target for fuzzing", subject.target->name);
        add_once(&options->subjects, &subject);
    }
    return true;
}

static bool choose_baselines(const Arguments *arguments, CampaignOptions *options, Error *error) {
    const char *baseline = arguments_text(arguments, "baseline", NULL);
    for (size_t i = 0; baseline && i < options->subjects.count; i++)
        if (!baseline_choose(&options->subjects.items[i], baseline, error))
            return arguments->operands.count
                       ? false
                       : fail(error, "%s. Name the targets that both builds have", error->text);
    // A target that is left out would pass unchecked.
    options->may_drop_subjects &= !baseline;
    return true;
}

static bool read_limit(const Arguments *arguments, const char *name, double *seconds,
                       Error *error) {
    return arguments_seconds(arguments, name, seconds, error) &&
           (!arguments_has(arguments, name) || *seconds > 0 ||
            fail(error, "--%s must be more than 0", name));
}

static bool read_options(const Arguments *arguments, CampaignOptions *options, Error *error) {
    bool has_other_limit = arguments_has(arguments, "runs") || arguments_has(arguments, "cpu-time");
    *options =
        (CampaignOptions){.folder = arguments_text(arguments, "out", DEFAULT_CAMPAIGN_FOLDER),
                          .seed_paths = *arguments_all(arguments, "seeds"),
                          .with_shipped_seeds = !arguments_has(arguments, "no-default-seeds"),
                          .focus = *arguments_all(arguments, "focus"),
                          .is_strict = arguments_has(arguments, "strict"),
                          .seconds = has_other_limit ? 0 : DEFAULT_SECONDS,
                          .reduce_seconds = -1,
                          .engine = {.runs_max = UINT64_MAX,
                                     .no_feedback = arguments_has(arguments, "no-feedback"),
                                     .byte_mutations = arguments_has(arguments, "byte-mutations")}};
    const TextList *known = arguments_all(arguments, "known");
    for (size_t i = 0; i < known->count; i++)
        text_list_add(&options->known_folders, known->items[i]);
    if (!known->count && path_is_folder(resource_path("regression").text))
        text_list_add(&options->known_folders, resource_path("regression").text);
    return (*options->folder || fail(error, "--out needs a folder")) &&
           (!text_list_contains(&options->focus, "") ||
            fail(error, "--focus needs part of a name")) &&
           read_limit(arguments, "time", &options->seconds, error) &&
           read_limit(arguments, "cpu-time", &options->cpu_seconds, error) &&
           arguments_seconds(arguments, "reduce-time", &options->reduce_seconds, error) &&
           arguments_number(arguments, "runs", 0, INT64_MAX, &options->engine.runs_max, error) &&
           arguments_jobs(arguments, &options->jobs, error) &&
           arguments_seed(arguments, &options->engine.seed, error) &&
           choose_subjects(arguments, options, error) &&
           choose_baselines(arguments, options, error);
}

static void print_plan(const CampaignOptions *options) {
    printf("Fuzzing");
    for (size_t i = 0; i < options->subjects.count; i++) {
        char name[SUBJECT_NAME_MAX];
        printf("%s %s", i ? "," : "", subject_name(&options->subjects.items[i], name));
    }
    printf(" with %u job%s and seed %" PRIu64 ", into %s\n", options->jobs,
           options->jobs == 1 ? "" : "s", options->engine.seed, options->folder);
    const Subject *first = options->subjects.items;
    if (first->baseline)
        printf("The baseline is %s\n", baseline_name(first->baseline));
    if (!first->target->family)
        printf("Coverage comes from %s\n", first->build.library);
    fflush(stdout);
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    CampaignOptions options;
    json_t *summary = NULL;
    uint64_t failing_rank = 0;
    if (read_options(arguments, &options, error) &&
        arguments_failing_rank(arguments, &failing_rank, error)) {
        print_plan(&options);
        summary = campaign_run(&options, STATUS_DISPLAY, error);
    }
    if (summary)
        print_summary(summary, options.folder);
    ExitStatus status = summary ? exit_status_for_new_findings(summary, failing_rank) : EXIT_UNABLE;
    json_decref(summary);
    subject_list_free(&options.subjects);
    text_list_free(&options.known_folders);
    return status;
}

static const Option OPTIONS[] = {
    {"time", "DURATION", "how long to fuzz, such as 90s, 10m or 8h (default: 10m)", 0},
    {"jobs", "N", "how many processes fuzz at once (default: one for each core)", 'j'},
    {"out", "DIR", "the campaign folder, which is resumed (default: " DEFAULT_CAMPAIGN_FOLDER ")",
     'o'},
    {"seeds", "DIR",
     "more seeds, or a compiler's tests, from all below this folder; may be repeated", 0},
    {"no-default-seeds", NULL, "leave out the seeds that come with spvhound", 0},
    {"seed", "N", "the random seed; with --runs and one job, a campaign repeats exactly", 0},
    {"runs", "N", "stop each target after this many mutants", 0},
    {"cpu-time", "DURATION", "stop after this much CPU time in all jobs together", 0},
    OPTION_LIB,
    OPTION_BASELINE,
    {"focus", "TEXT", "aim at the functions with this in their name; may be repeated", 0},
    OPTION_FAIL_ON_NEW,
    OPTION_FAIL_ON_RANK,
    {"known", "DIR", "a regression corpus whose faults are known (default: spvhound's own)", 0},
    {"reduce-time", "DURATION", "the time for reducing (default: a quarter more, 10s to 15m)", 0},
    {"no-feedback", NULL, "for comparison: mutate only the seeds", 0},
    {"byte-mutations", NULL, "for comparison: use only libFuzzer's own mutations", 0},
    OPTION_NO_SUPPRESS,
    OPTION_STRICT,
    OPTION_VERBOSE,
    {0},
};

const Command command_fuzz = {
    .name = "fuzz",
    .operands = "[TARGET...]",
    .summary = "Run a campaign on these targets, or on all that are installed but mesa",
    .options = OPTIONS,
    .operands_most = SIZE_MAX,
    .run = run,
};
