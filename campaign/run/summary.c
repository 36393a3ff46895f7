#include "campaign/run/summary.h"

#include "base/memory.h"
#include "campaign/findings/finding.h"
#include "campaign/interrupt.h"
#include "campaign/run/corpus_folder.h"

#include <math.h>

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

void summary_derive(json_t *entry) {
    double runs = field_real(entry, "runs");
    field_set_real(entry, "valid_share", field_real(entry, "valid_runs") / runs);
    field_set_real(entry, "runs_per_second", runs / field_real(entry, "seconds"));
    size_t index;
    json_t *mutation;
    json_array_foreach (json_object_get(entry, "mutations"), index, mutation)
        field_set_real(mutation, "valid_share",
                       field_real(mutation, "valid") / field_real(mutation, "tries"));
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
    json_object_set_new(entry, "mutations", describe_mutations(progress));
    summary_derive(entry);
    json_object_set(entry, "timeline", workload->timeline);
    return entry;
}

void summary_add_figures(json_t *summary, const Campaign *campaign) {
    field_set_text(summary, "shard", campaign->shard.id);
    field_set_now(summary, "finished");
    field_set_flag(summary, "interrupted", interrupt_count() > 0);
    field_set_count(summary, "seed", campaign->options->engine.seed);
    field_set_count(summary, "jobs", campaign->options->jobs);
    field_set_real(summary, "seconds", campaign->seconds);
    json_t *targets = json_array();
    uint64_t runs = 0;
    for (const Workload *workload = campaign->workloads;
         workload < campaign->workloads + campaign->workload_count; workload++) {
        runs += workload->shared->progress.runs;
        if (!workload->is_dropped)
            json_array_append_new(targets, describe_workload(campaign, workload));
    }
    field_set_count(summary, "runs", runs);
    json_object_set_new(summary, "targets", targets);
}

void summary_add_findings(json_t *summary, const json_t *records) {
    static const char *const keys[] = {"id",   "status", "rank", "target",     "build",
                                       "kind", "title",  "hits", "input_valid"};
    json_t *counts = json_pack("{s:i,s:i,s:i,s:i}", STATUS_NEW, 0, STATUS_KNOWN, 0, STATUS_FIXED, 0,
                               STATUS_FLAKY, 0);
    json_t *findings = json_array(), *record;
    size_t index;
    json_array_foreach (records, index, record) {
        const char *status = field_text(record, "status");
        field_set_count(counts, status, field_count(counts, status) + 1);
        json_t *entry = json_object();
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            json_object_set(entry, keys[i], json_object_get(record, keys[i]));
        json_array_append_new(findings, entry);
    }
    json_object_set_new(summary, "counts", counts);
    json_object_set_new(summary, "findings", findings);
}
