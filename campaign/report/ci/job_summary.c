// The page of a CI job, in Markdown: what is new, what was fuzzed, and each new group's report.
#include "campaign/report/ci/job_result.h"
#include "campaign/report/markdown.h"
#include "campaign/report/markup.h"

#include <inttypes.h>

// GitHub drops a summary of more than 1 MiB.
enum { GROUPS_SHOWN = 50, FUNCTIONS_SHOWN = 20, SIZE_WITH_REPORTS_MAX = 900 << 10 };

static Path number(uint64_t value) {
    return path_format("%" PRIu64, value);
}

static void append_verdict(const JobResult *result, Buffer *text) {
    size_t news = 0, failing = 0;
    FOR_EACH_GROUP (group, &result->groups) {
        news += group_is_news(group);
        failing += group_fails_job(group, result->failing_rank);
    }
    if (news)
        buffer_printf(text, "## spvhound: %zu new group%s of findings\n\n", news,
                      news == 1 ? "" : "s");
    else
        buffer_printf(text, "## spvhound: %s\n\n",
                      result->problems.count ? "the check is incomplete" : "nothing new");
    for (size_t i = 0; i < result->problems.count; i++) {
        buffer_append_text(text, "**Problem:** ");
        markup_plain(text, result->problems.items[i]);
        buffer_append_text(text, "\n\n");
    }
    if (failing < news)
        buffer_printf(text, "Only those of rank %" PRIu64 " or better fail the job: %zu here.\n\n",
                      result->failing_rank, failing);
    if (news > GROUPS_SHOWN)
        buffer_printf(text, "These are the first %d.\n\n", GROUPS_SHOWN);
    if (news)
        buffer_append_text(text, "| | rank | finding | fault | where |\n|---|---|---|---|---|\n");
}

static Path describe_place(const JobResult *result, const Group *group) {
    const SourceLine *place = job_result_place(result, group);
    if (place)
        return path_format("%s:%" PRIu64, job_result_source_path(result, place).text, place->line);
    const TextList *changed = &group->leader->changed_functions;
    return path_format("%s%s", changed->count ? changed->items[0] : "",
                       changed->count > 1 ? ", and other changed functions" : "");
}

static void append_groups(const JobResult *result, const Group **shown, size_t count,
                          Buffer *text) {
    for (size_t i = 0; i < count; i++) {
        const Finding *leader = shown[i]->leader;
        MARKUP_ROW(text, number(i + 1).text, number(leader->rank).text, leader->id, leader->title,
                   describe_place(result, shown[i]).text);
    }
    size_t counts[STATUS_COUNT] = {0}, marked = 0;
    FOR_EACH_GROUP (group, &result->groups) {
        if (group_is_marked(group))
            marked++;
        else
            counts[group->status]++;
    }
    buffer_printf(text,
                  "%sOther groups, which report.html lists: %zu known, %zu marked, %zu flaky and "
                  "%zu fixed.\n\n",
                  count ? "\n" : "", counts[STATUS_KNOWN], marked, counts[STATUS_FLAKY],
                  counts[STATUS_FIXED]);
}

static size_t count_reached(const json_t *aim) {
    size_t index, count = 0;
    json_t *function;
    json_array_foreach (aim, index, function)
        count += field_flag(function, "reached");
    return count;
}

// A quiet job says little about code that never ran.
static void append_unreached(const json_t *entry, Buffer *text) {
    const json_t *aim = json_object_get(entry, "aim");
    size_t index, listed = 0, unreached = json_array_size(aim) - count_reached(aim);
    if (!unreached)
        return;
    buffer_append_text(text, "Not reached through ");
    markup_plain(text, field_text(entry, "target"));
    buffer_append_text(text, ":\n\n");
    json_t *function;
    json_array_foreach (aim, index, function) {
        if (field_flag(function, "reached") || listed++ >= FUNCTIONS_SHOWN)
            continue;
        buffer_append_text(text, "- ");
        markup_plain(text, field_text(function, "function"));
        buffer_append_text(text, "\n");
    }
    if (unreached > FUNCTIONS_SHOWN)
        buffer_printf(text, "- and %zu more\n", unreached - FUNCTIONS_SHOWN);
    buffer_append_text(text, "\n");
}

static void append_targets(const json_t *targets, Buffer *text) {
    if (!json_array_size(targets))
        return;
    buffer_append_text(text, "| target | runs | blocks reached | changed functions reached |\n"
                             "|---|---:|---:|---:|\n");
    size_t index;
    json_t *entry;
    json_array_foreach (targets, index, entry) {
        const json_t *aim = json_object_get(entry, "aim");
        Path reached = path_format("%zu of %zu", count_reached(aim), json_array_size(aim));
        MARKUP_ROW(
            text,
            path_format("%s, %s", field_text(entry, "target"), field_text(entry, "build")).text,
            number(field_count(entry, "runs")).text, number(field_count(entry, "blocks")).text,
            aim ? reached.text : "");
    }
    buffer_append_text(text, "\n");
    json_array_foreach (targets, index, entry)
        append_unreached(entry, text);
}

static void append_reports(const Group **shown, size_t count, Buffer *text) {
    for (size_t i = 0; i < count; i++) {
        Buffer report = {0};
        report_markdown(shown[i]->leader, &report);
        if (text->size + report.size <= SIZE_WITH_REPORTS_MAX)
            buffer_printf(text,
                          "<details><summary>Report of group %zu</summary>\n\n%s\n</details>\n\n",
                          i + 1, buffer_text(&report));
        else
            buffer_printf(text, "The report of group %zu is too long for this page.\n\n", i + 1);
        buffer_free(&report);
    }
}

bool report_job_summary_write(const JobResult *result, const char *path, Error *error) {
    const Group *shown[GROUPS_SHOWN];
    size_t count = 0;
    FOR_EACH_GROUP (group, &result->groups)
        if (group_is_news(group) && count < GROUPS_SHOWN)
            shown[count++] = group;
    Buffer text = {0};
    append_verdict(result, &text);
    append_groups(result, shown, count, &text);
    append_targets(json_object_get(result->summary, "targets"), &text);
    append_reports(shown, count, &text);
    bool written = file_write(path, buffer_bytes(&text), error);
    buffer_free(&text);
    return written;
}
