#include "campaign/merge/summaries.h"

#include "base/log.h"
#include "base/memory.h"
#include "campaign/merge/timelines.h"
#include "campaign/report/function_coverage.h"
#include "campaign/run/corpus_folder.h"
#include "campaign/run/summary.h"
#include "campaign/shard.h"

#include <math.h>
#include <string.h>

// A run that is killed leaves the summary of the run before it, so those two tie but for the flag.
static bool is_later(const json_t *summary, const json_t *known) {
    int order = strcmp(field_text(summary, "finished"), field_text(known, "finished"));
    uint64_t runs = field_count(summary, "runs"), known_runs = field_count(known, "runs");
    return order                ? order > 0
           : runs != known_runs ? runs > known_runs
                                : field_flag(summary, "interrupted");
}

static void keep_later(json_t *shards, const char *id, const json_t *summary) {
    const json_t *known = json_object_get(shards, id);
    if (known && !is_later(summary, known))
        return;
    json_t *figures = json_deep_copy(summary);
    json_object_del(figures, "findings");
    json_object_del(figures, "suppressions");
    json_object_set_new(shards, id, figures);
}

void merge_collect_summary(json_t *shards, json_t *summary) {
    const char *id;
    json_t *inner;
    json_object_foreach (json_object_get(summary, "shards"), id, inner)
        keep_later(shards, id, inner);
    if (*field_text(summary, "shard"))
        keep_later(shards, field_text(summary, "shard"), summary);
}

static void add_counts(json_t *total, const json_t *part, const char *const *keys) {
    for (; *keys; keys++)
        field_set_count(total, *keys, field_count(total, *keys) + field_count(part, *keys));
}

// The item of `list` whose fields `key` and `other_key` match `like`'s. It is added if absent.
static json_t *matching(json_t *list, const json_t *like, const char *key, const char *other_key) {
    size_t index;
    json_t *item;
    json_array_foreach (list, index, item)
        if (field_is(item, key, field_text(like, key)) &&
            field_is(item, other_key, field_text(like, other_key)))
            return item;
    item = json_object();
    json_object_set(item, key, json_object_get(like, key));
    json_object_set(item, other_key, json_object_get(like, other_key));
    json_array_append_new(list, item);
    return item;
}

// The shard that got furthest in a function stands for all.
static void add_aim(json_t *total, json_t *part) {
    json_t *rows = json_object_get(part, "aim"), *row;
    json_t *joined = rows ? field_array(total, "aim") : NULL;
    size_t index;
    json_array_foreach (rows, index, row) {
        json_t *own = matching(joined, row, "function", "why");
        if (field_count(row, "blocks_reached") + field_flag(row, "reached") >=
            field_count(own, "blocks_reached") + field_flag(own, "reached"))
            json_object_update(own, row);
    }
}

static void add_target(json_t *targets, json_t *part) {
    static const char *const sums[] = {
        "runs",        "upkeep_runs", "valid_runs",     "gated_runs",    "crashes",
        "unconfirmed", "jobs_lost",   "unchecked_runs", "compared_runs", NULL};
    static const char *const times[] = {"seconds", "cpu_seconds", "tool_seconds",
                                        "comparison_seconds"};
    static const char *const bests[] = {"blocks",     "block_count",   "seed_blocks",  "rules",
                                        "rule_count", "valid_opcodes", "seeds_too_new"};
    json_t *total = matching(targets, part, "target", "build"), *mutation, *obstacle;
    if (!json_object_get(total, "timeline") ||
        field_count(part, "blocks") > field_count(total, "blocks"))
        json_object_set(total, "timeline", json_object_get(part, "timeline"));
    json_object_set(total, "baseline", json_object_get(part, "baseline"));
    add_aim(total, part);
    add_counts(total, part, sums);
    for (size_t i = 0; i < COUNT_OF(times); i++)
        field_set_real(total, times[i], field_real(total, times[i]) + field_real(part, times[i]));
    for (size_t i = 0; i < COUNT_OF(bests); i++)
        field_set_count(total, bests[i],
                        (uint64_t)fmax(field_real(total, bests[i]), field_real(part, bests[i])));
    size_t index;
    json_array_foreach (json_object_get(part, "mutations"), index, mutation)
        add_counts(matching(field_array(total, "mutations"), mutation, "name", "preserving"),
                   mutation, (const char *[]){"tries", "valid", "new_coverage", "findings", NULL});
    json_array_foreach (json_object_get(part, "no_verdict"), index, obstacle)
        add_counts(matching(field_array(total, "no_verdict"), obstacle, "cause", "cause"), obstacle,
                   (const char *[]){"runs", NULL});
}

// Each shard has counted a finding that was new to it, and several may have had the same one.
static void count_findings_once(json_t *total, const FindingList *findings, const char *started) {
    json_t *counts = json_object(), *mutation;
    FOR_EACH_FINDING (finding, findings)
        if (field_is(total, "target", finding->target) &&
            field_is(total, "build", finding->build) && strcmp(finding->first_seen, started) >= 0)
            field_set_count(counts, finding->mutation, field_count(counts, finding->mutation) + 1);
    size_t index;
    json_array_foreach (json_object_get(total, "mutations"), index, mutation) {
        uint64_t distinct = field_count(counts, field_text(mutation, "name"));
        if (distinct < field_count(mutation, "findings"))
            field_set_count(mutation, "findings", distinct);
    }
    json_decref(counts);
}

static void finish_target(json_t *total, const char *folder) {
    const char *target = field_text(total, "target");
    json_t *coverage;
    Error error;
    if (document_read(shard_coverage_path(folder, target, field_text(total, "build")).text,
                      &coverage, &error) == DOCUMENT_READ) {
        CoverageTally tally = function_coverage_total(json_object_get(coverage, "functions"));
        field_set_count(total, "blocks", tally.blocks);
        field_set_count(total, "rules", tally.rules);
        json_decref(coverage);
    } else {
        log_verbose("%s; the best shard's coverage stands in", error.text);
    }
    TextList corpus = {0};
    corpus_folder_list(shard_corpus_folder(folder, target).text, &corpus);
    field_set_count(total, "corpus_size", corpus.count);
    text_list_free(&corpus);
    summary_derive(total);
}

static void add_shard(json_t *summary, json_t *part) {
    const char *started = field_text(part, "started"), *finished = field_text(part, "finished");
    if (!*field_text(summary, "started") || strcmp(started, field_text(summary, "started")) < 0)
        field_set_text(summary, "started", started);
    if (strcmp(finished, field_text(summary, "finished")) >= 0)
        field_set_text(summary, "finished", finished);
    field_set_real(summary, "seconds",
                   fmax(field_real(summary, "seconds"), field_real(part, "seconds")));
    field_set_flag(summary, "interrupted",
                   field_flag(summary, "interrupted") || field_flag(part, "interrupted"));
    add_counts(summary, part, (const char *[]){"jobs", "runs", NULL});
    size_t index;
    json_t *target;
    json_array_foreach (json_object_get(part, "targets"), index, target)
        add_target(field_array(summary, "targets"), target);
}

json_t *merge_make_summary(json_t *shards, const char *folder) {
    json_t *summary = document_create(), *sorted = json_object(), *item;
    field_set_text(summary, "version", SPVHOUND_VERSION);
    TextList ids = {0};
    const char *id;
    json_object_foreach (shards, id, item)
        text_list_add(&ids, id);
    text_list_sort(&ids);
    for (size_t i = 0; i < ids.count; i++) {
        json_object_set(sorted, ids.items[i], json_object_get(shards, ids.items[i]));
        add_shard(summary, json_object_get(shards, ids.items[i]));
    }
    text_list_free(&ids);
    size_t index;
    json_t *targets = field_array(summary, "targets");
    FindingList findings = finding_list_read(shard_findings_folder(folder).text);
    json_array_foreach (targets, index, item) {
        finish_target(item, folder);
        count_findings_once(item, &findings, field_text(summary, "started"));
        json_object_set_new(item, "combined_timeline", timelines_combine(sorted, item));
    }
    finding_list_free(&findings);
    json_object_set_new(summary, "shards", sorted);
    return summary;
}
