#include "campaign/marks/marks.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "base/memory.h"
#include "harness/builds/catalog.h"

#include <stdlib.h>
#include <string.h>

// The latest mark that names one finding.
typedef struct {
    size_t age; // its position among the records
    size_t group;
    bool is_fixed;
} Claim;

// What has been decided for one group.
typedef struct {
    const json_t *record;
    const Group *original; // of a duplicate, if the folder has it
    bool names_unfixed_finding;
} Decision;

static uint64_t key_of(const char *id) {
    return hash_bytes(bytes_of_text(id));
}

// The maps below hold a position plus one, and keep the first that they get.
static void note_position(KeyMap *map, const char *id, size_t position) {
    uint64_t *value = key_map_at(map, key_of(id));
    *value = *value ? *value : position + 1;
}

static size_t position_in(const KeyMap *map, const char *id) {
    const uint64_t *value = key_map_find(map, key_of(id));
    return value ? *value - 1 : SIZE_MAX;
}

static KeyMap map_ids_to_ages(const json_t *records) {
    KeyMap ages = {0};
    size_t age, index;
    const json_t *record, *id;
    json_array_foreach (records, age, record)
        json_array_foreach (json_object_get(record, "findings"), index, id)
            if (json_is_string(id))
                note_position(&ages, json_string_value(id), age);
    return ages;
}

// One finding's own id goes before another's alias.
static KeyMap map_ids_to_groups(const GroupList *groups) {
    KeyMap positions = {0};
    for (size_t i = 0; i < groups->count; i++)
        FOR_EACH_MEMBER_OF (member, &groups->items[i])
            note_position(&positions, member->id, i);
    for (size_t i = 0; i < groups->count; i++)
        FOR_EACH_MEMBER_OF (member, &groups->items[i])
            for (size_t k = 0; k < member->aliases.count; k++)
                note_position(&positions, member->aliases.items[k], i);
    return positions;
}

static int compare_claims(const void *left, const void *right) {
    const Claim *a = left, *b = right;
    return a->age != b->age ? (a->age > b->age) - (a->age < b->age)
                            : (a->group > b->group) - (a->group < b->group);
}

// The latest first. Returns their count.
static size_t gather_claims(const json_t *records, const GroupList *groups, Claim *claims) {
    KeyMap ages = map_ids_to_ages(records);
    size_t count = 0;
    for (size_t i = 0; i < groups->count; i++) {
        FOR_EACH_MEMBER_OF (member, &groups->items[i]) {
            size_t age = position_in(&ages, member->id);
            for (size_t k = 0; k < member->aliases.count; k++) {
                size_t of_alias = position_in(&ages, member->aliases.items[k]);
                age = of_alias < age ? of_alias : age;
            }
            if (age != SIZE_MAX)
                claims[count++] = (Claim){age, i, member->status == STATUS_FIXED};
        }
    }
    key_map_free(&ages);
    qsort(claims, count, sizeof *claims, compare_claims);
    return count;
}

// Merging or regrouping may close a cycle of duplicates, which would hide all its groups. Its
// oldest mark is passed over.
static void decide(const json_t *records, const GroupList *groups, Decision *decisions) {
    KeyMap positions = map_ids_to_groups(groups);
    Claim *claims = memory_zeroed(groups->findings.count + 1, sizeof *claims);
    size_t count = gather_claims(records, groups, claims);
    for (const Claim *claim = claims; claim < claims + count; claim++) {
        const json_t *record = json_array_get(records, claim->age);
        Decision *decision = &decisions[claim->group];
        size_t position = position_in(&positions, field_text(record, "duplicate_of"));
        const Group *original = position == SIZE_MAX ? NULL : &groups->items[position];
        const Group *end = original;
        while (end && decisions[end - groups->items].original)
            end = decisions[end - groups->items].original;
        if (!decision->record && end != &groups->items[claim->group])
            *decision = (Decision){.record = record, .original = original};
        decision->names_unfixed_finding |= decision->record == record && !claim->is_fixed;
    }
    free(claims);
    key_map_free(&positions);
}

static bool is_live(Status status) {
    return status == STATUS_NEW || status == STATUS_KNOWN;
}

// In a merged folder a fixed fault also shows in the shards that have an older build, or that have
// not run since.
static bool is_back(const Finding *finding) {
    const LastFix *fix = &finding->last_fix;
    if (!*fix->time || !is_live(finding->status) || release_is_older(finding->build, fix->build))
        return false;
    bool is_seen_since = false;
    for (size_t i = 0; i < finding->shards.count; i++) {
        const ShardRow *row = &finding->shards.items[i];
        is_seen_since |= is_live(row->status) && strcmp(row->checked, fix->time) >= 0;
    }
    return is_seen_since;
}

const char *marks_undone_fix(const Group *group) {
    const char *latest = "";
    FOR_EACH_MEMBER_OF (member, group)
        if (is_back(member) && strcmp(member->last_fix.time, latest) > 0)
            latest = member->last_fix.time;
    return latest;
}

// A cause may also come back as another finding, while those that were marked stay fixed.
static bool has_lapsed(const Group *group, const Decision *decision) {
    return decision->record && !field_is(decision->record, "state", MARK_OPEN) &&
           ((is_live(group->status) && !decision->names_unfixed_finding) ||
            strcmp(marks_undone_fix(group), field_text(decision->record, "undone_fix")) > 0);
}

static void set_mark(Mark *mark, const Decision *decision, bool lapsed) {
    const json_t *record = decision->record;
    member_set(&mark->state, field_text(record, "state"));
    member_set(&mark->url, field_text(record, "url"));
    member_set(&mark->duplicate_of, decision->original ? decision->original->leader->id
                                                       : field_text(record, "duplicate_of"));
    member_set(&mark->note, field_text(record, "note"));
    member_set(&mark->time, field_text(record, "time"));
    mark->lapsed = lapsed;
}

void marks_apply(const json_t *records, GroupList *groups) {
    Decision *decisions = memory_zeroed(groups->count + 1, sizeof *decisions);
    decide(records, groups, decisions);
    Finding *findings = groups->findings.items;
    for (size_t i = 0; i < groups->count; i++) {
        bool lapsed = has_lapsed(&groups->items[i], &decisions[i]);
        FOR_EACH_MEMBER_OF (member, &groups->items[i])
            set_mark(&findings[member - findings].mark, &decisions[i], lapsed);
    }
    free(decisions);
}
