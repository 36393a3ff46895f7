#include "campaign/merge/findings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// The first that any shard reports is the merged status: a fault that one shard knew is no news.
static const char *const PRECEDENCE[] = {STATUS_KNOWN, STATUS_NEW, STATUS_FLAKY, STATUS_FIXED};

static size_t precedence_of(const json_t *holder) {
    size_t position = 0;
    while (position + 1 < COUNT_OF(PRECEDENCE) && !field_is(holder, "status", PRECEDENCE[position]))
        position++;
    return position;
}

static int compare_numbers(uint64_t left, uint64_t right) {
    return (left > right) - (left < right);
}

// The tie-break that makes every order of merging pick the same one.
static int compare_as_text(const json_t *left, const json_t *right) {
    char *a = json_dumps(left, JSON_SORT_KEYS), *b = json_dumps(right, JSON_SORT_KEYS);
    int order = a && b ? strcmp(a, b) : 0;
    free(a);
    free(b);
    return order;
}

static json_t *without_history(const json_t *record) {
    static const char *const history[] = {"status", "hits", "shards", "first_seen"};
    json_t *evidence = json_deep_copy(record);
    for (size_t i = 0; i < COUNT_OF(history); i++)
        json_object_del(evidence, history[i]);
    return evidence;
}

static unsigned doubt_of(const json_t *record) {
    return *field_text(record, "fixed_in")                       ? 3
           : field_is(record, "reproducibility", "reproducible") ? 0
           : field_is(record, "reproducibility", "flaky")        ? 2
                                                                 : 1;
}

// Negative if the left is better.
static int compare_evidence(const Finding *left, const Finding *right) {
    int order = compare_numbers(doubt_of(left->record), doubt_of(right->record));
    if (!order)
        order =
            compare_numbers(field_count(left->record, "rank"), field_count(right->record, "rank"));
    if (!order)
        order = compare_numbers(left->input.size, right->input.size);
    if (!order && left->input.size)
        order = memcmp(left->input.data, right->input.data, left->input.size);
    if (!order) {
        json_t *a = without_history(left->record), *b = without_history(right->record);
        order = compare_as_text(a, b);
        json_decref(a);
        json_decref(b);
    }
    return order;
}

static bool is_later(const json_t *word, const json_t *other) {
    int order = strcmp(field_text(word, "checked"), field_text(other, "checked"));
    if (!order)
        order = compare_numbers(field_count(word, "hits"), field_count(other, "hits"));
    return (order ? order : compare_as_text(other, word)) > 0;
}

// Each shard's latest word on the finding, sorted by shard.
static json_t *join_shards(const json_t *ours, const json_t *theirs) {
    json_t *sides[] = {json_object_get(ours, "shards"), json_object_get(theirs, "shards")};
    TextList ids = {0};
    const char *id;
    json_t *word, *joined = json_object();
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        json_object_foreach (sides[side], id, word)
            text_list_add(&ids, id);
    text_list_sort(&ids);
    for (size_t i = 0; i < ids.count; i++) {
        json_t *a = json_object_get(sides[0], ids.items[i]),
               *b = json_object_get(sides[1], ids.items[i]);
        json_object_set(joined, ids.items[i], !a || (b && is_later(b, a)) ? b : a);
    }
    text_list_free(&ids);
    return joined;
}

void merge_finding(Finding *ours, const Finding *theirs) {
    json_t *shards = join_shards(ours->record, theirs->record), *word;
    const char *seen = field_text(ours->record, "first_seen");
    const char *also_seen = field_text(theirs->record, "first_seen");
    Path first_seen = path_format("%s", strcmp(seen, also_seen) <= 0 ? seen : also_seen);
    if (compare_evidence(theirs, ours) < 0) {
        json_decref(ours->record);
        ours->record = json_deep_copy(theirs->record);
        buffer_assign(&ours->input, buffer_bytes(&theirs->input));
    }
    uint64_t hits = 0;
    size_t status = COUNT_OF(PRECEDENCE) - 1;
    const char *id;
    json_object_foreach (shards, id, word) {
        hits += field_count(word, "hits");
        status = precedence_of(word) < status ? precedence_of(word) : status;
    }
    field_set_text(ours->record, "first_seen", first_seen.text);
    if (json_object_size(shards)) {
        field_set_text(ours->record, "status", PRECEDENCE[status]);
        field_set_count(ours->record, "hits", hits);
    }
    json_object_set_new(ours->record, "shards", shards);
}
