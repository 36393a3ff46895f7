#include "campaign/run/summary.h"

#include "base/log.h"
#include "base/memory.h"
#include "campaign/baseline/aim_report.h"
#include "campaign/groups/grouping.h"
#include "campaign/interrupt.h"
#include "campaign/report/html.h"
#include "campaign/run/corpus_folder.h"
#include "harness/builds/baseline.h"

#include <math.h>
#include <string.h>

// Points get further apart, so that a night has only a few hundred.
static const double SAMPLE_SECONDS_MIN = 0.5;
static const double SAMPLE_GROWTH = 1.04;

void summary_sample(Campaign *campaign, bool is_last) {
    for (Workload *workload = campaign->workloads;
         workload < campaign->workloads + campaign->workload_count; workload++) {
        size_t count = json_array_size(workload->timeline);
        double last =
            count ? field_real(json_array_get(workload->timeline, count - 1), "seconds") : 0;
        if (!is_last && campaign->seconds < fmax(last + SAMPLE_SECONDS_MIN, last * SAMPLE_GROWTH))
            continue;
        const Progress *progress = &workload->shared->progress;
        json_t *point = json_object();
        field_set_real(point, "seconds", campaign->seconds);
        field_set_real(point, "cpu_seconds", workload->cpu_seconds);
        field_set_count(point, "runs", progress->runs);
        field_set_count(point, "blocks", progress->blocks);
        field_set_count(point, "rules", progress->rules);
        json_array_append_new(workload->timeline, point);
    }
}

static json_t *describe_mutations(const Progress *progress) {
    json_t *mutations = json_array();
    for (const MutationYield *yield = progress->mutations; yield->name[0]; yield++) {
        if (!yield->tries)
            continue;
        json_t *entry = json_object();
        field_set_text(entry, "name", yield->name);
        field_set_flag(entry, "preserving", yield->preserving);
        field_set_count(entry, "tries", yield->tries);
        field_set_count(entry, "valid", yield->valid);
        field_set_count(entry, "new_coverage", yield->new_coverage);
        field_set_count(entry, "findings", yield->findings);
        json_array_append_new(mutations, entry);
    }
    return mutations;
}

static json_t *describe_obstacles(const ComparisonCounts *counts) {
    json_t *obstacles = json_array();
    for (const ObstacleCount *each = counts->obstacles; each < counts->obstacles + OBSTACLES_MAX;
         each++)
        if (each->runs)
            json_array_append_new(obstacles, json_pack("{s:s, s:I}", "cause", each->cause, "runs",
                                                       (json_int_t)each->runs));
    if (counts->unlisted)
        json_array_append_new(obstacles, json_pack("{s:s, s:I}", "cause", "other causes", "runs",
                                                   (json_int_t)counts->unlisted));
    return obstacles;
}

static int compare_obstacles(const json_t *left, const json_t *right) {
    uint64_t a = field_count(left, "runs"), b = field_count(right, "runs");
    return a != b ? (a < b) - (a > b)
                  : strcmp(field_text(left, "cause"), field_text(right, "cause"));
}

void summary_derive(json_t *entry) {
    document_sort(field_array(entry, "no_verdict"), compare_obstacles);
    double runs = field_real(entry, "runs");
    field_set_real(entry, "valid_share", field_real(entry, "valid_runs") / runs);
    field_set_real(entry, "runs_per_second", runs / field_real(entry, "seconds"));
    size_t index;
    json_t *mutation;
    json_array_foreach (json_object_get(entry, "mutations"), index, mutation)
        field_set_real(mutation, "valid_share",
                       field_real(mutation, "valid") / field_real(mutation, "tries"));
}

static json_t *describe_baseline(const Build *build) {
    json_t *baseline = json_object();
    field_set_text(baseline, "build", build->version);
    if (text_equal(build->version, LOCAL_BUILD))
        field_set_text(baseline, "library", build_entry_file(build));
    return baseline;
}

static json_t *describe_workload(const Campaign *campaign, const Workload *workload) {
    const Progress *progress = &workload->shared->progress;
    const char *target = workload->subject->target->name;
    TextList corpus = {0};
    corpus_folder_list(shard_corpus_folder(campaign->shard.root.text, target).text, &corpus);
    const struct {
        const char *key;
        uint64_t value;
    } counts[] = {
        {"runs", progress->runs},
        {"upkeep_runs", progress->upkeep_runs},
        {"valid_runs", progress->valid_runs},
        {"gated_runs", progress->gated_runs},
        {"crashes", progress->crashes},
        {"unconfirmed", workload->shared->unconfirmed},
        {"unchecked_runs", workload->shared->unchecked_runs},
        {"compared_runs", progress->comparisons.verdicts},
        {"jobs_lost", workload->jobs_lost},
        {"blocks", progress->blocks},
        {"block_count", progress->block_count},
        {"seed_blocks", progress->seed_blocks},
        {"seeds_too_new", workload->seeds_too_new},
        {"rules", progress->rules},
        {"rule_count", progress->rule_count},
        {"valid_opcodes", progress->opcodes},
        {"corpus_size", corpus.count},
        {"pruned", workload->shared->pruned},
    };
    text_list_free(&corpus);
    json_t *entry = json_object();
    field_set_text(entry, "target", target);
    field_set_text(entry, "build", workload->subject->build.version);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        field_set_count(entry, counts[i].key, counts[i].value);
    field_set_real(entry, "seconds", workload->seconds);
    field_set_real(entry, "cpu_seconds", workload->cpu_seconds);
    field_set_real(entry, "tool_seconds", (double)progress->tool_microseconds / 1e6);
    field_set_real(entry, "comparison_seconds", (double)progress->comparisons.microseconds / 1e6);
    json_object_set_new(entry, "mutations", describe_mutations(progress));
    json_object_set_new(entry, "no_verdict", describe_obstacles(&progress->comparisons));
    if (workload->subject->baseline)
        json_object_set_new(entry, "baseline",
                            describe_baseline(&workload->subject->baseline->build));
    if (workload->aim)
        json_object_set_new(entry, "aim", aim_report_functions(workload->aim));
    summary_derive(entry);
    json_object_set(entry, "timeline", workload->timeline);
    return entry;
}

void summary_add_figures(json_t *summary, const Campaign *campaign) {
    field_set_text(summary, "shard", campaign->shard.id);
    field_set_text(summary, "finished", document_now().text);
    field_set_flag(summary, "interrupted", interrupt_count() > 0);
    field_set_count(summary, "seed", campaign->options->engine.seed);
    field_set_count(summary, "jobs", campaign->options->jobs);
    field_set_real(summary, "seconds", campaign->seconds);
    json_t *targets = json_array();
    uint64_t runs = 0;
    for (const Workload *workload = campaign->workloads;
         workload < campaign->workloads + campaign->workload_count; workload++) {
        runs += workload->shared->progress.runs;
        if (workload->is_dropped)
            json_array_append_new(field_array(summary, "problems"),
                                  document_text(workload->why_dropped.text));
        else
            json_array_append_new(targets, describe_workload(campaign, workload));
    }
    field_set_count(summary, "runs", runs);
    json_object_set_new(summary, "targets", targets);
}

static void set_counts(json_t *summary, const char *key, const uint64_t counts[STATUS_COUNT]) {
    for (Status status = 0; status < STATUS_COUNT; status++)
        field_set_count(field_object(summary, key), status_name(status), counts[status]);
}

static void add_findings(json_t *summary, const char *folder) {
    GroupList groups = group_list_read(folder);
    uint64_t counts[STATUS_COUNT] = {0}, group_counts[STATUS_COUNT] = {0};
    json_t *entries = json_array();
    FOR_EACH_FINDING (finding, &groups.findings) {
        counts[finding->status]++;
        json_array_append_new(entries, finding_fields_to_json(finding, FIELDS_IN_SUMMARY));
    }
    FOR_EACH_GROUP (group, &groups)
        group_counts[group->status]++;
    set_counts(summary, "counts", counts);
    set_counts(summary, "group_counts", group_counts);
    json_object_set_new(summary, "findings", entries);
    group_list_free(&groups);
}

static int compare_hits(const json_t *left, const json_t *right) {
    uint64_t a = field_count(left, "hits"), b = field_count(right, "hits");
    return a != b ? (a < b) - (a > b)
                  : strcmp(field_text(left, "example"), field_text(right, "example"));
}

static void add_suppressions(json_t *summary, const char *folder) {
    FindingList examples = finding_list_read(shard_suppressed_folder(folder).text);
    json_t *entries = field_array(summary, "suppressions");
    FOR_EACH_FINDING (example, &examples) {
        json_t *entry = json_object();
        field_set_text(entry, "name", example->suppression);
        field_set_text(entry, "target", example->target);
        field_set_text(entry, "reason", example->suppression_reason);
        field_set_count(entry, "hits", example->hits);
        field_set_text(entry, "example",
                       path_join(finding_place(example).text, example->input_name).text);
        json_array_append_new(entries, entry);
    }
    document_sort(entries, compare_hits);
    finding_list_free(&examples);
}

// summary.json goes last, since it is the record that the findings have been reported.
bool summary_write(json_t *summary, const char *folder, Error *error) {
    if (!grouping_update(folder, error))
        return false;
    add_findings(summary, folder);
    add_suppressions(summary, folder);
    return report_html_write(folder, summary, shard_report_path(folder).text, error) &&
           document_write(shard_summary_path(folder).text, summary, error);
}

TextList summary_reported_ids(const char *folder) {
    json_t *summary = NULL;
    Error error;
    Path path = shard_summary_path(folder);
    if (path_exists(path.text) && document_read(path.text, &summary, &error) != DOCUMENT_READ)
        notice("%s; it will be written anew", error.text);
    FindingList listed = finding_list_from_json(json_object_get(summary, "findings"));
    // A merge has reported all that it took, whatever became of its shards.
    bool was_cut_short = field_flag(summary, "interrupted") && !json_object_get(summary, "shards");
    TextList ids = {0};
    FOR_EACH_FINDING (finding, &listed) {
        if (finding->status == STATUS_FIXED || (finding->status != STATUS_KNOWN && was_cut_short))
            continue;
        text_list_add(&ids, finding->id);
        for (size_t i = 0; i < finding->aliases.count; i++)
            text_list_add(&ids, finding->aliases.items[i]);
    }
    finding_list_free(&listed);
    json_decref(summary);
    return ids;
}

GroupList summary_groups(const json_t *summary) {
    return group_list_make(finding_list_from_json(json_object_get(summary, "findings")));
}
