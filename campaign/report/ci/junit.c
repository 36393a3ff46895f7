// A test case for each target that was fuzzed, each problem and each group.
#include "campaign/junit_suite.h"
#include "campaign/report/ci/job_result.h"
#include "campaign/report/markdown.h"

#include <inttypes.h>

static void add_targets(JunitSuite *suite, const json_t *summary) {
    size_t index;
    json_t *entry;
    json_array_foreach (json_object_get(summary, "targets"), index, entry) {
        Path subject =
            path_format("%s@%s", field_text(entry, "target"), field_text(entry, "build"));
        Path figures = path_format("%" PRIu64 " runs reached %" PRIu64 " blocks",
                                   field_count(entry, "runs"), field_count(entry, "blocks"));
        junit_suite_add(suite, (JunitCase){subject.text, "was fuzzed", field_real(entry, "seconds"),
                                           JUNIT_PASSED, .message = figures.text});
    }
}

static Path describe_state(const Group *group) {
    if (group_is_marked(group))
        return path_format("marked %s", group->leader->mark.state);
    return path_format("%s, rank %" PRIu64, status_name(group->status), group->leader->rank);
}

static void add_group(JunitSuite *suite, const JobResult *result, const Group *group) {
    const Finding *leader = group->leader;
    Path subject = path_format("%s@%s", leader->target, leader->build);
    Path name = path_format("%s %s", leader->id, leader->title), state = describe_state(group);
    const SourceLine *place = job_result_place(result, group);
    Path file = place ? job_result_source_path(result, place) : (Path){""};
    Buffer report = {0};
    if (group_is_news(group))
        report_markdown(leader, &report);
    JunitOutcome outcome = group_fails_job(group, result->failing_rank) ? JUNIT_FAILURE
                           : group->status == STATUS_FIXED              ? JUNIT_PASSED
                                                                        : JUNIT_SKIPPED;
    junit_suite_add(suite,
                    (JunitCase){subject.text, name.text, .outcome = outcome, .message = state.text,
                                .file = place ? file.text : NULL, .line = place ? place->line : 0,
                                .details = report.size ? buffer_text(&report) : NULL});
    buffer_free(&report);
}

bool report_junit_write(const JobResult *result, const char *path, Error *error) {
    JunitSuite suite = {0};
    add_targets(&suite, result->summary);
    for (size_t i = 0; i < result->problems.count; i++) {
        const char *problem = result->problems.items[i];
        junit_suite_add(
            &suite, (JunitCase){"campaign", problem, .outcome = JUNIT_ERROR, .message = problem});
    }
    FOR_EACH_GROUP (group, &result->groups)
        add_group(&suite, result, group);
    return junit_suite_write(&suite, "spvhound fuzz", path, error);
}
