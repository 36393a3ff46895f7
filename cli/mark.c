#include "base/log.h"
#include "campaign/findings/lookup.h"
#include "campaign/marks/marking.h"
#include "campaign/report/html.h"
#include "campaign/shard.h"
#include "cli/command.h"
#include "cli/group_table.h"

#include <stdlib.h>

#define STATES MARK_WONT_FIX " | " MARK_FILED " URL | " MARK_DUPLICATE " ID | " MARK_OPEN

typedef struct {
    Path campaign;
    Path id;
} Place;

static bool find_place(const char *name, const char *campaign, Place *place, Error *error) {
    Path folder, real;
    Finding finding;
    if (!lookup_stored_finding(name, campaign, &folder, error) ||
        finding_read(folder.text, &finding, error) != DOCUMENT_READ)
        return false;
    place->id = path_format("%s", finding.id);
    finding_free(&finding);
    if (!realpath(folder.text, real.text))
        return fail_system(error, "open", folder.text);
    Path parent = path_parent(real.text);
    place->campaign = path_parent(parent.text);
    return text_equal(path_name(parent.text), SHARD_FINDINGS) ||
           fail(error, "%s: only a finding in a campaign's folder \"%s\" can be marked", name,
                SHARD_FINDINGS);
}

static bool check_state(const TextList *operands, Error *error) {
    const char *state = operands->items[1];
    if (!mark_state_is_known(state))
        return fail(error, "'%s' is not a mark: use " STATES, state);
    const char *needs = text_equal(state, MARK_FILED)       ? "the URL of the report"
                        : text_equal(state, MARK_DUPLICATE) ? "the ID of the other finding"
                                                            : NULL;
    if (needs)
        return operands->count > 2 || fail(error, "%s needs %s", state, needs);
    return operands->count == 2 ||
           fail(error, "unexpected argument '%s'; a note goes after --note", operands->items[2]);
}

static bool find_group(const GroupList *groups, const Place *place, const Group **group,
                       Error *error) {
    *group = group_list_find(groups, place->id.text);
    return *group || fail(error, "%s has no finding %s", place->campaign.text, place->id.text);
}

static bool add_mark(const Arguments *arguments, const Place *place, Error *error) {
    const char *state = arguments->operands.items[1], *operand = arguments->operands.items[2];
    const char *campaign = place->campaign.text;
    MarkRequest request = {.state = state,
                           .url = text_equal(state, MARK_FILED) ? operand : "",
                           .note = arguments_text(arguments, "note", "")};
    Place other = *place;
    bool is_duplicate = text_equal(state, MARK_DUPLICATE);
    if (is_duplicate && !find_place(operand, campaign, &other, error))
        return false;
    other.campaign = place->campaign;
    GroupList groups = group_list_read_briefly(campaign);
    const Group *group;
    bool done = find_group(&groups, place, &group, error) &&
                (!is_duplicate || find_group(&groups, &other, &request.original, error)) &&
                marking_add(campaign, &groups, group, &request, error);
    group_list_free(&groups);
    return done;
}

static void print_marked(const Place *place) {
    GroupList groups = group_list_read_briefly(place->campaign.text);
    const Group *group = group_list_find(&groups, place->id.text);
    if (group) {
        group_table_print_heading();
        group_table_print_row(group);
    }
    group_list_free(&groups);
}

// A running campaign writes the page when it ends.
static void update_report(const char *campaign) {
    Path page = shard_report_path(campaign);
    Error error;
    if (path_exists(page.text) && !shard_is_unfinished(campaign) &&
        !report_html_write(campaign, NULL, page.text, &error))
        notice("%s; the mark is stored, but the report does not show it", error.text);
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    Place place;
    if (!check_state(&arguments->operands, error) ||
        !find_place(arguments->operands.items[0], NULL, &place, error) ||
        !shard_is_readable(place.campaign.text, error) || !add_mark(arguments, &place, error))
        return EXIT_UNABLE;
    print_marked(&place);
    update_report(place.campaign.text);
    return EXIT_CLEAN;
}

const Command command_mark = {
    .name = "mark",
    .operands = "FINDING " STATES,
    .summary = "Record what became of a finding's group, so that it fails no job",
    .options = (const Option[]){{"note", "TEXT", "a remark to keep with the mark", 0},
                                OPTION_VERBOSE,
                                {0}},
    .operands_least = 2,
    .operands_most = 3,
    .run = run,
};
