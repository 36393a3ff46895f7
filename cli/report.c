#include "base/memory.h"
#include "campaign/report/ci/job_result.h"
#include "campaign/report/html.h"
#include "campaign/shard.h"
#include "cli/command.h"

static const struct {
    const char *option;
    bool (*write)(const JobResult *result, const char *path, Error *error);
} CI_FORMATS[] = {
    {"markdown", report_job_summary_write},
    {"junit", report_junit_write},
    {"sarif", report_sarif_write},
};

// Standard output may be one of the files.
static bool announce(const char *path) {
    if (!path_is_same(path, "/dev/stdout"))
        printf("Wrote %s\n", path);
    return true;
}

static bool write_ci_formats(const Arguments *arguments, const char *folder, Error *error) {
    uint64_t failing_rank = RANK_LOWEST;
    JobResult result;
    if (!arguments_number(arguments, "failing-rank", 1, RANK_LOWEST, &failing_rank, error) ||
        !job_result_read(&result, folder, arguments_text(arguments, "source", "."), failing_rank,
                         error))
        return false;
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(CI_FORMATS); i++) {
        const char *path = arguments_text(arguments, CI_FORMATS[i].option, NULL);
        done = !path || (CI_FORMATS[i].write(&result, path, error) && announce(path));
    }
    job_result_free(&result);
    return done;
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    const char *folder = arguments->operands.items[0];
    if (!shard_exists(folder, error) || !shard_is_readable(folder, error))
        return EXIT_UNABLE;
    bool is_for_ci = false;
    for (size_t i = 0; i < COUNT_OF(CI_FORMATS); i++)
        is_for_ci |= arguments_has(arguments, CI_FORMATS[i].option);
    Path usual = shard_report_path(folder);
    const char *page = arguments_text(arguments, "output", is_for_ci ? NULL : usual.text);
    return exit_status(
        (!page || (report_html_write(folder, NULL, page, error) && announce(page))) &&
        (!is_for_ci || write_ci_formats(arguments, folder, error)));
}

static const Option OPTIONS[] = {
    {"output", "FILE", "the HTML page (default: DIR/report.html, unless another form is named)",
     'o'},
    {"markdown", "FILE", "the new groups, as the summary of a CI job", 0},
    {"junit", "FILE", "the groups as JUnit XML, where a new one is a failure", 0},
    {"sarif", "FILE", "the new groups as SARIF 2.1.0, for code scanning", 0},
    {"source", "DIR", "the checkout that source files are named from (default: .)", 0},
    {"failing-rank", "N", "show only new groups of rank 1 to N as failures", 0},
    OPTION_VERBOSE,
    {0},
};

const Command command_report = {
    .name = "report",
    .operands = "DIR",
    .summary = "Write a campaign folder as one self-contained HTML page, or for a CI job",
    .options = OPTIONS,
    .operands_least = 1,
    .operands_most = 1,
    .run = run,
};
