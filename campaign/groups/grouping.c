#include "campaign/groups/grouping.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "base/memory.h"
#include "campaign/groups/cause_key.h"
#include "campaign/groups/group.h"
#include "campaign/shard.h"
#include "oracles/message.h"
#include "oracles/outcome.h"

#include <stdlib.h>

// Disjoint sets of findings. They are in order of merit, so a set's first is its leader.
typedef struct {
    Finding **findings;
    size_t *parents;
    size_t count;
} Sets;

static size_t leader_of(const Sets *sets, size_t index) {
    while (sets->parents[index] != index)
        index = sets->parents[index] = sets->parents[sets->parents[index]];
    return index;
}

// `evidence` goes to the leader that ceases to be one, so every other member has its own.
static void unite(const Sets *sets, size_t one, size_t other, const char *evidence) {
    size_t a = leader_of(sets, one), b = leader_of(sets, other);
    if (a == b)
        return;
    size_t loser = a > b ? a : b;
    sets->parents[loser] = a > b ? b : a;
    member_set(
        &sets->findings[loser]->group_evidence,
        path_format("%s and %s: %s", sets->findings[one]->id, sets->findings[other]->id, evidence)
            .text);
}

// `firsts` leads from a key to the first finding that has it, plus one. A regression never joins a
// fault that the baseline has too, which would make it known.
static void unite_by_key(const Sets *sets, KeyMap *firsts, size_t index, const char *key,
                         const char *evidence) {
    uint64_t *first = key_map_at(firsts, hash_bytes(bytes_of_text(key)) +
                                             finding_is_regression(sets->findings[index]));
    if (*first)
        unite(sets, *first - 1, index, evidence);
    else
        *first = index + 1;
}

// Signatures go first, since a cause may be another finding's signature.
static void unite_by_causes(const Sets *sets) {
    KeyMap firsts = {0};
    for (size_t i = 0; i < sets->count; i++)
        unite_by_key(sets, &firsts, i, cause_of_signature(sets->findings[i]).text,
                     "two targets reach the same fault in the library that they share");
    for (size_t i = 0; i < sets->count; i++) {
        const Finding *finding = sets->findings[i];
        for (size_t k = 0; k < finding->causes.count; k++)
            unite_by_key(sets, &firsts, i, finding->causes.items[k].key,
                         finding->causes.items[k].evidence);
    }
    key_map_free(&firsts);
}

// One edit shows in many ways: under each pass that calls the function, and in each tool that gets
// an input which its validator used to refuse.
static void unite_by_changes(const Sets *sets) {
    KeyMap firsts = {0};
    for (size_t i = 0; i < sets->count; i++) {
        const Finding *finding = sets->findings[i];
        if (!finding_is_regression(finding))
            continue;
        Buffer key = {0};
        for (size_t k = 0; k < finding->changed_functions.count; k++)
            buffer_printf(&key, "%s%s", k ? ", " : "", finding->changed_functions.items[k]);
        if (key.size)
            unite_by_key(sets, &firsts, i, buffer_text(&key),
                         path_format("both run through the changes in %.300s, and no others",
                                     buffer_text(&key))
                             .text);
        buffer_free(&key);
        char gist[MESSAGE_LINE_SIZE];
        if (text_equal(finding->baseline.verdict, verdict_name(VERDICT_REJECTED)))
            unite_by_key(sets, &firsts, i, message_gist(finding->baseline.message, gist),
                         "the baseline rejects both inputs in the same words");
    }
    key_map_free(&firsts);
}

static int compare_merit(const void *left, const void *right) {
    return group_compare_reproducers(*(Finding *const *)left, *(Finding *const *)right);
}

void grouping_assign(FindingList *findings) {
    Sets sets = {memory_zeroed(findings->count + 1, sizeof(Finding *)),
                 memory_zeroed(findings->count + 1, sizeof(size_t)), findings->count};
    for (size_t i = 0; i < sets.count; i++) {
        sets.findings[i] = &findings->items[i];
        sets.parents[i] = i;
        finding_leave_group(sets.findings[i]);
    }
    qsort(sets.findings, sets.count, sizeof(Finding *), compare_merit);
    unite_by_causes(&sets);
    unite_by_changes(&sets);
    for (size_t i = 0; i < sets.count; i++)
        if (leader_of(&sets, i) != i)
            finding_join_group(sets.findings[i], sets.findings[leader_of(&sets, i)]);
    free(sets.findings);
    free(sets.parents);
}

static bool store_group(const char *folder, const Finding *grouped, Error *error) {
    Path own = path_join(folder, finding_place(grouped).text);
    Finding stored;
    if (!finding_read_if_stored(own.text, &stored))
        return true; // its folder has another name than its id
    finding_copy_fields(&stored, grouped, FIELDS_OF_GROUP);
    bool written = finding_write(own.text, &stored, error);
    finding_free(&stored);
    return written;
}

bool grouping_update(const char *folder, Error *error) {
    FindingList findings = finding_list_read(shard_findings_folder(folder).text);
    json_t *before = json_array();
    FOR_EACH_FINDING (finding, &findings)
        json_array_append_new(before, finding_fields_to_json(finding, FIELDS_OF_GROUP));
    grouping_assign(&findings);
    bool done = true;
    for (size_t i = 0; done && i < findings.count; i++) {
        json_t *after = finding_fields_to_json(&findings.items[i], FIELDS_OF_GROUP);
        done = json_equal(after, json_array_get(before, i)) ||
               store_group(folder, &findings.items[i], error);
        json_decref(after);
    }
    json_decref(before);
    finding_list_free(&findings);
    return done;
}
