#include "campaign/regression/junit.h"
#include "campaign/regression/update.h"
#include "cli/command.h"
#include "harness/builds/resources.h"

static const char USUAL_FOLDER[] = "corpus/regression";

static void print_checks(const CheckPlan *plan, bool all, size_t counts[CHECK_STATE_COUNT]) {
    for (size_t i = 0; i < plan->count; i++) {
        const Check *check = &plan->checks[i];
        const CheckOutcome *outcome = &plan->outcomes[i];
        counts[outcome->state]++;
        if (!all && (outcome->state == CHECK_AS_EXPECTED || outcome->state == CHECK_STILL_FAILS))
            continue;
        Path explanation = check_explanation(check, outcome);
        json_t *line = document_text(
            path_format("%-14s %s on %s%s%s", check_state_name(outcome->state), check->path,
                        check->subject_name, explanation.text[0] ? ": " : "", explanation.text)
                .text);
        puts(json_string_value(line));
        json_decref(line);
    }
    printf("%zu checks: %zu as expected, %zu known faults that still fail, %zu newly fixed, "
           "%zu regressed, %zu not installed",
           plan->count, counts[CHECK_AS_EXPECTED], counts[CHECK_STILL_FAILS],
           counts[CHECK_NEWLY_FIXED], counts[CHECK_REGRESSED], counts[CHECK_NOT_INSTALLED]);
    if (counts[CHECK_REASSESSED])
        printf(", %zu reassessed", counts[CHECK_REASSESSED]);
    if (plan->skipped_files)
        printf("; %zu other files skipped", plan->skipped_files);
    puts(".");
    if (counts[CHECK_NEWLY_FIXED])
        puts("To accept what is newly fixed, run this again with --update.");
    if (counts[CHECK_REASSESSED])
        puts("A reassessed result comes from a change in spvhound; --update records it.");
}

static ExitStatus judge(const Arguments *arguments, const char *folder, const CheckPlan *plan,
                        Error *error) {
    size_t counts[CHECK_STATE_COUNT] = {0};
    print_checks(plan, arguments_has(arguments, "verbose"), counts);
    const char *junit = arguments_text(arguments, "junit", NULL);
    if (junit && !junit_write(junit, plan, error))
        return EXIT_UNABLE;
    if (counts[CHECK_BROKEN])
        return exit_status(
            fail(error, "%s: %zu checks could not run", folder, counts[CHECK_BROKEN]));
    if (counts[CHECK_NOT_INSTALLED] == plan->count)
        return exit_status(fail(error, "%s: none of its builds is installed", folder));
    return counts[CHECK_NEWLY_FIXED] || counts[CHECK_REGRESSED] ? EXIT_FOUND : EXIT_CLEAN;
}

static ExitStatus check_corpus(const Arguments *arguments, const char *folder, unsigned jobs,
                               Error *error) {
    Choice choice = arguments_choice(arguments);
    bool updates = arguments_has(arguments, "update");
    RegressionCorpus corpus;
    CheckPlan plan = {0};
    size_t changed;
    ExitStatus status = exit_status(
        regression_read(folder, &corpus, error) &&
        regression_plan(&corpus, &choice, updates, &plan, error) &&
        (plan.count || fail(error, "%s: nothing to run: it has no entries%s%s", folder,
                            updates ? "" : " or inputs",
                            choice.target || choice.library ? " for this target" : "")) &&
        regression_run(&plan, jobs, error) &&
        (!updates || regression_update(&plan, &changed, error)));
    if (status == EXIT_CLEAN && updates)
        printf("Updated %zu of %zu entries.\n", changed, corpus.count);
    else if (status == EXIT_CLEAN)
        status = judge(arguments, folder, &plan, error);
    regression_plan_free(&plan);
    regression_free(&corpus);
    return status;
}

static bool add_entries(const Arguments *arguments, const char *folder, unsigned jobs,
                        Error *error) {
    const TextList *names = arguments_all(arguments, "add");
    Choice choice = arguments_choice(arguments);
    for (size_t i = 0; i < names->count; i++) {
        Path entry;
        if (!regression_add(folder, names->items[i], &choice, jobs, &entry, error))
            return false;
        printf("Added %s\n", entry.text);
    }
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    unsigned jobs;
    if (!arguments_jobs(arguments, &jobs, error))
        return EXIT_UNABLE;
    const char *folder = arguments->operands.count ? arguments->operands.items[0] : USUAL_FOLDER;
    if (arguments_has(arguments, "add"))
        return exit_status(add_entries(arguments, folder, jobs, error));
    if (arguments_has(arguments, "env") || arguments_has(arguments, "passes") ||
        arguments_has(arguments, "with"))
        return exit_status(fail(error, "--env, --passes and --with go with --add"));
    Path shipped = resource_path("regression");
    if (!arguments->operands.count && !path_exists(folder) && !arguments_has(arguments, "update"))
        folder = shipped.text;
    return check_corpus(arguments, folder, jobs, error);
}

static const Option OPTIONS[] = {
    {"junit", "FILE", "write the results as JUnit XML", 0},
    {"add", "FINDING", "make an entry from a finding, or from a file with --target", 0},
    {"update", NULL, "make today's results the expected ones, on each installed build", 0},
    {"target", "T", "only this target or build; bare inputs run on it", 0},
    {"lib", "FILE", "check this library in place of the installed builds", 0},
    OPTION_ENV,
    OPTION_PASSES,
    OPTION_WITH,
    {"jobs", "N", "how many checks run at once (default: one for each core)", 'j'},
    OPTION_NO_SUPPRESS,
    OPTION_STRICT,
    {"verbose", NULL, "list the checks that pass too, and say why a helper tool failed", 'v'},
    {0},
};

const Command command_regress = {
    .name = "regress",
    .operands = "[DIR]",
    .summary = "Run a regression corpus (default: corpus/regression, or else spvhound's own)",
    .options = OPTIONS,
    .tool_command_usage = "[DIR] [OPTIONS] --add",
    .operands_most = 1,
    .run = run,
};
