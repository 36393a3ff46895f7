#include "campaign/findings/lookup.h"
#include "campaign/shard.h"
#include "cli/command.h"
#include "cli/group_table.h"

#include <string.h>

// An empty list lets everything pass.
typedef struct {
    const TextList *targets;
    const TextList *statuses;
    uint64_t rank;
} Filter;

static bool is_of_target(const Finding *finding, const char *name) {
    return text_equal(name, strchr(name, '@')
                                ? path_format("%s@%s", finding->target, finding->build).text
                                : finding->target);
}

static bool passes(const Filter *filter, const Group *group) {
    bool has_target = !filter->targets->count;
    for (size_t i = 0; i < filter->targets->count; i++)
        FOR_EACH_MEMBER_OF (member, group)
            has_target |= is_of_target(member, filter->targets->items[i]);
    return has_target && group->leader->rank <= filter->rank &&
           (!filter->statuses->count ||
            text_list_contains(filter->statuses, status_name(group->status)));
}

static bool check_status(const char *name, Error *error) {
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (text_equal(name, status_name(status)))
            return true;
    return fail(error, "--status: '%s' is not one of new, known, fixed and flaky", name);
}

// The build need not be installed here.
static bool check_target(const char *name, Error *error) {
    return catalog_target(path_format("%.*s", (int)strcspn(name, "@"), name).text) ||
           fail(error, "--target: unknown target '%s'; `spvhound targets` lists them", name);
}

static bool read_filter(const Arguments *arguments, Filter *filter, Error *error) {
    *filter = (Filter){arguments_all(arguments, "target"), arguments_all(arguments, "status"),
                       UINT64_MAX};
    bool is_sound = arguments_number(arguments, "rank", 1, RANK_LOWEST, &filter->rank, error);
    for (size_t i = 0; is_sound && i < filter->statuses->count; i++)
        is_sound = check_status(filter->statuses->items[i], error);
    for (size_t i = 0; is_sound && i < filter->targets->count; i++)
        is_sound = check_target(filter->targets->items[i], error);
    return is_sound;
}

static json_t *describe_group(const char *folder, const Group *group) {
    json_t *entry = finding_fields_to_json(group->leader, FIELDS_IN_SUMMARY);
    field_set_text(entry, "status", status_name(group->status));
    field_set_count(entry, "hits", group->hits);
    field_set_text(entry, "folder", path_join(folder, finding_place(group->leader).text).text);
    FOR_EACH_MEMBER_OF (member, group)
        json_array_append_new(field_array(entry, "findings"), document_text(member->id));
    return entry;
}

static void print_total(size_t shown, size_t hidden) {
    printf("%s%zu group%s", shown ? "\n" : "", shown, shown == 1 ? "" : "s");
    if (hidden)
        printf(", and %zu marked that --all lists too", hidden);
    puts(".");
}

static void list(const Arguments *arguments, const char *folder, const GroupList *groups,
                 const Filter *filter) {
    bool as_json = arguments_has(arguments, "json"), all = arguments_has(arguments, "all");
    json_t *document = document_create(), *entries = field_array(document, "groups");
    size_t shown = 0, hidden = 0;
    FOR_EACH_GROUP (group, groups) {
        if (!passes(filter, group))
            continue;
        if (!all && group_is_marked(group)) {
            hidden++;
        } else if (as_json) {
            json_array_append_new(entries, describe_group(folder, group));
        } else {
            if (!shown++)
                group_table_print_heading();
            group_table_print_row(group);
        }
    }
    field_set_count(document, "hidden", hidden);
    if (as_json)
        document_print(document, stdout);
    else
        print_total(shown, hidden);
    json_decref(document);
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    const TextList *operands = &arguments->operands;
    const char *folder = operands->count ? operands->items[0] : lookup_usual_campaign();
    Filter filter;
    if (!read_filter(arguments, &filter, error) || !shard_exists(folder, error))
        return EXIT_UNABLE;
    GroupList groups = group_list_read_briefly(folder);
    bool is_whole = !groups.findings.lacks_newer_ones ||
                    fail(error, "%s: a newer spvhound has written to this folder", folder);
    if (is_whole)
        list(arguments, folder, &groups, &filter);
    group_list_free(&groups);
    return exit_status(is_whole);
}

static const Option OPTIONS[] = {
    {"target", "T", "only groups with a finding of NAME or NAME@VERSION; may be repeated", 0},
    {"status", "S", "only new, known, fixed or flaky groups; may be repeated", 0},
    {"rank", "N", "only groups of rank 1 to N", 0},
    {"all", NULL, "list the marked groups too", 0},
    OPTION_JSON,
    OPTION_VERBOSE,
    {0},
};

const Command command_findings = {
    .name = "findings",
    .operands = "[DIR]",
    .summary = "List a campaign's groups of findings (default: " DEFAULT_CAMPAIGN_FOLDER ")",
    .options = OPTIONS,
    .operands_most = 1,
    .run = run,
};
