#include "campaign/findings/join.h"

#include <stdlib.h>
#include <string.h>

Status status_join(Status left, Status right) {
    static const int precedence[STATUS_COUNT] = {
        [STATUS_KNOWN] = 0, [STATUS_NEW] = 1, [STATUS_FLAKY] = 2, [STATUS_FIXED] = 3};
    return precedence[left] <= precedence[right] ? left : right;
}

static int compare_numbers(uint64_t left, uint64_t right) {
    return (left > right) - (left < right);
}

// The tie-break that makes every order of joining pick the same one. It frees both.
static int compare_as_text(json_t *left, json_t *right) {
    size_t flags = JSON_SORT_KEYS | JSON_ENCODE_ANY;
    char *a = json_dumps(left, flags), *b = json_dumps(right, flags);
    int order = a && b ? strcmp(a, b) : 0;
    free(a);
    free(b);
    json_decref(left);
    json_decref(right);
    return order;
}

static json_t *evidence_to_json(const Finding *finding) {
    Finding evidence = finding_create();
    finding_copy_evidence(&evidence, finding);
    json_t *object = finding_to_json(&evidence);
    finding_free(&evidence);
    return object;
}

static unsigned unreliability(const Finding *finding) {
    static const unsigned levels[] = {
        [REPLAY_REPRODUCIBLE] = 0, [REPLAY_UNCHECKED] = 1, [REPLAY_FLAKY] = 2};
    return *finding->fixed_in ? 3 : levels[finding->reproducibility];
}

// Negative if the left is better. The newer build wins, since a fix is measured against it.
static int compare_evidence(const Finding *left, const Finding *right, Answer on_baseline) {
    int order = compare_numbers(right->oracle_revision, left->oracle_revision);
    order =
        order ? order : (right->on_baseline == on_baseline) - (left->on_baseline == on_baseline);
    order = order ? order : compare_numbers(unreliability(left), unreliability(right));
    order = order ? order : strverscmp(right->build, left->build);
    order = order ? order : compare_numbers(left->rank, right->rank);
    order = order ? order : compare_numbers(left->input.size, right->input.size);
    if (!order && left->input.size)
        order = memcmp(left->input.data, right->input.data, left->input.size);
    return order ? order : compare_as_text(evidence_to_json(left), evidence_to_json(right));
}

static void join_origin(Finding *ours, const Finding *theirs) {
    int order = strcmp(theirs->first_seen, ours->first_seen);
    order = order ? order : compare_numbers(theirs->found_after_runs, ours->found_after_runs);
    if ((order ? order : strcmp(theirs->mutation, ours->mutation)) >= 0)
        return;
    member_set(&ours->first_seen, theirs->first_seen);
    member_set(&ours->mutation, theirs->mutation);
    ours->found_after_runs = theirs->found_after_runs;
}

static void join_last_fix(Finding *ours, const Finding *theirs) {
    const LastFix *own = &ours->last_fix, *other = &theirs->last_fix;
    int order = strcmp(other->time, own->time);
    if ((order ? order : strcmp(other->build, own->build)) > 0)
        finding_note_fix(ours, other->build, other->time);
}

static void join_aliases(Finding *ours, const Finding *theirs) {
    for (size_t i = 0; i < theirs->aliases.count; i++)
        if (!finding_has_id(ours, theirs->aliases.items[i]))
            text_list_add(&ours->aliases, theirs->aliases.items[i]);
    text_list_sort(&ours->aliases);
}

static void join_unknown(Finding *ours, const Finding *theirs) {
    json_t *sides[] = {ours->unknown, theirs->unknown}, *joined = json_object(), *value;
    TextList keys = {0};
    const char *key;
    for (size_t side = 0; side < 2; side++)
        json_object_foreach (sides[side], key, value)
            text_list_add(&keys, key);
    text_list_sort(&keys);
    for (size_t i = 0; i < keys.count; i++) {
        json_t *a = json_object_get(sides[0], keys.items[i]);
        json_t *b = json_object_get(sides[1], keys.items[i]);
        bool takes_theirs = !a || (b && compare_as_text(json_incref(b), json_incref(a)) < 0);
        json_object_set(joined, keys.items[i], takes_theirs ? b : a);
    }
    text_list_free(&keys);
    json_decref(ours->unknown);
    ours->unknown = joined;
}

static bool is_later(const ShardRow *row, const ShardRow *other) {
    int order = strcmp(row->checked, other->checked);
    order = order ? order : compare_numbers(row->hits, other->hits);
    return (order ? order : compare_as_text(shard_row_to_json(other), shard_row_to_json(row))) > 0;
}

static int compare_shards(const void *left, const void *right) {
    return strcmp(((const ShardRow *)left)->shard, ((const ShardRow *)right)->shard);
}

// Each shard's latest row counts, and the totals follow from those.
static void join_shards(Finding *ours, const Finding *theirs) {
    for (size_t i = 0; i < theirs->shards.count; i++) {
        const ShardRow *row = &theirs->shards.items[i];
        ShardRow *own = finding_shard(ours, row->shard);
        if (!is_later(row, own))
            continue;
        own->hits = row->hits;
        own->status = row->status;
        own->on_baseline = row->on_baseline;
        member_set(&own->checked, row->checked);
        json_object_clear(own->unknown);
        json_object_update(own->unknown, row->unknown);
    }
    if (!ours->shards.count)
        return;
    qsort(ours->shards.items, ours->shards.count, sizeof(ShardRow), compare_shards);
    ours->hits = 0;
    ours->status = STATUS_FIXED;
    for (size_t i = 0; i < ours->shards.count; i++) {
        ours->hits += ours->shards.items[i].hits;
        ours->status = status_join(ours->status, ours->shards.items[i].status);
    }
}

// One input that the baseline handles makes a regression, whatever the other shards have found.
static Answer join_answers(Finding *finding) {
    Answer joined = ANSWER_NONE;
    for (size_t i = 0; i < finding->shards.count; i++) {
        const ShardRow *row = &finding->shards.items[i];
        if (row->on_baseline == ANSWER_NO && row->status == STATUS_NEW) {
            finding->status = STATUS_NEW;
            return ANSWER_NO;
        }
        joined = row->on_baseline > joined ? row->on_baseline : joined;
    }
    return joined;
}

void finding_join(Finding *ours, const Finding *theirs) {
    join_shards(ours, theirs);
    Answer on_baseline = join_answers(ours);
    if (compare_evidence(theirs, ours, on_baseline) < 0)
        finding_copy_evidence(ours, theirs);
    ours->on_baseline = on_baseline;
    join_origin(ours, theirs);
    join_last_fix(ours, theirs);
    join_aliases(ours, theirs);
    join_unknown(ours, theirs);
}
