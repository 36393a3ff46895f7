#include "campaign/regression/known.h"

#include "base/log.h"
#include "campaign/regression/check.h"

// Replays the entry on the build that the expectation is about.
static void add_todays_id(ToolCache *tools, const Check *check, const Subject *subject,
                          const char *build, TextList *ids) {
    Subject recorded = *subject;
    Error error;
    if (!text_equal(build, subject->build.version) &&
        !catalog_find(path_format("%s@%s", subject->target->name, build).text, &recorded, &error)) {
        log_verbose("%s: %s", check->path, error.text);
        return;
    }
    CheckOutcome outcome = check_run(tools, check, &recorded);
    if (outcome.state == CHECK_BROKEN)
        log_verbose("%s: %s", check->path, outcome.detail);
    if (outcome.state == CHECK_REASSESSED && outcome.id[0])
        text_list_add(ids, outcome.id);
}

static void add_ids_of(ToolCache *tools, const RegressionEntry *entry, const Subject *subject,
                       TextList *ids) {
    const json_t *own = regression_expectation(entry, subject->build.version);
    const char *build;
    json_t *expected;
    json_object_foreach (json_object_get(entry->record, "expected"), build, expected) {
        const char *id = field_text(expected, "id");
        if ((own && own != expected) || !*id || text_list_contains(ids, id))
            continue;
        text_list_add(ids, id);
        size_t index;
        const json_t *alias;
        json_array_foreach (json_object_get(expected, "aliases"), index, alias)
            if (json_is_string(alias))
                text_list_add(ids, json_string_value(alias));
        // A hang is slow to replay, and its id is a matter of chance.
        if (regression_is_outdated(entry, expected) &&
            !field_is(expected, "result", verdict_name(VERDICT_TIMEOUT)))
            add_todays_id(tools, &(Check){entry, entry->path, .expected = expected}, subject, build,
                          ids);
    }
}

void regression_known_ids(const RegressionCorpus *corpus, const Subject *subject, TextList *ids) {
    ToolCache tools = {0};
    for (size_t i = 0; i < corpus->count; i++)
        if (field_is(corpus->entries[i].record, "target", subject->target->name))
            add_ids_of(&tools, &corpus->entries[i], subject, ids);
    tool_cache_close(&tools);
}
