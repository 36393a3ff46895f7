#include "campaign/findings/lookup.h"

#include "campaign/findings/store.h"
#include "campaign/shard.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CANDIDATES_SHOWN = 10, TITLE_WIDTH = 100 };

const char *lookup_usual_campaign(void) {
    return !path_exists(DEFAULT_CAMPAIGN_FOLDER) && path_is_folder(SHARD_FINDINGS)
               ? "."
               : DEFAULT_CAMPAIGN_FOLDER;
}

static bool is_prefix(const char *text) {
    return *text && !text[strspn(text, "0123456789abcdefABCDEF")];
}

// Adds the ids of the findings that the prefix fits. An alias is a link to its finding's id.
static void add_candidates(const char *parent, const TextList *names, const char *prefix,
                           TextList *ids) {
    for (size_t i = 0; i < names->count; i++) {
        if (strncasecmp(names->items[i], prefix, strlen(prefix)) != 0)
            continue;
        Path entry = path_join(parent, names->items[i]), real;
        bool is_alias = finding_is_link(entry.text) && realpath(entry.text, real.text);
        const char *id = is_alias ? path_name(real.text) : names->items[i];
        if (path_is_folder(entry.text) && !text_list_contains(ids, id))
            text_list_add(ids, id);
    }
}

static bool fail_ambiguous(const char *parent, const char *prefix, const TextList *ids,
                           Error *error) {
    fail(error, "%s: %zu findings in %s have an id or a former id that starts so:", prefix,
         ids->count, parent);
    for (size_t i = 0; i < ids->count && i < CANDIDATES_SHOWN; i++) {
        Finding finding;
        const char *title = finding_read_if_stored(path_join(parent, ids->items[i]).text, &finding)
                                ? finding.title
                                : "";
        size_t length = strcspn(title, "\n");
        fail(error, "%s\n  %s  %.*s", error->text, ids->items[i],
             length < TITLE_WIDTH ? (int)length : TITLE_WIDTH, title);
        finding_free(&finding);
    }
    return ids->count > CANDIDATES_SHOWN &&
           fail(error, "%s\n  and %zu more", error->text, ids->count - CANDIDATES_SHOWN);
}

static bool look_up_prefix(const char *parent, const char *name, Path *folder, Error *error) {
    TextList names = {0}, ids = {0};
    bool found = folder_list(parent, &names, error);
    add_candidates(parent, &names, path_name(name), &ids);
    if (found && !ids.count)
        found = fail(error, "%s: no such file, and no finding in %s has an id that starts so", name,
                     parent);
    else if (ids.count > 1)
        found = fail_ambiguous(parent, path_name(name), &ids, error);
    else if (found)
        *folder = path_join(parent, ids.items[0]);
    text_list_free(&names);
    text_list_free(&ids);
    return found;
}

// The folder of findings in which a prefix with this path is to be looked up.
static Path place_of_prefix(const char *name, const char *campaign) {
    if (!strchr(name, '/'))
        return shard_findings_folder(campaign ? campaign : lookup_usual_campaign());
    Path parent = path_parent(name);
    return text_equal(path_name(parent.text), SHARD_FINDINGS) ? parent
                                                              : shard_findings_folder(parent.text);
}

static bool look_up(const char *name, const char *campaign, Path *folder, Error *error) {
    const char *file = path_name(name);
    Path place = place_of_prefix(name, campaign);
    *folder = (Path){""};
    if (path_is_folder(name))
        *folder = path_format("%s", name);
    else if (text_equal(file, "finding.json") || text_equal(file, "report.md"))
        *folder = path_parent(name);
    else if (!path_exists(name) && is_prefix(file) && path_is_folder(place.text))
        return look_up_prefix(place.text, name, folder, error);
    return true;
}

bool lookup_finding(const char *name, Path *folder, Error *error) {
    return look_up(name, NULL, folder, error);
}

bool lookup_stored_finding(const char *name, const char *campaign, Path *folder, Error *error) {
    if (!look_up(name, campaign, folder, error))
        return false;
    if (!folder->text[0] && path_exists(name) && text_starts_with(path_name(name), "input."))
        *folder = path_parent(name);
    return (folder->text[0] && path_exists(path_join(folder->text, "finding.json").text)) ||
           fail(error, "%s: not a finding; name its folder, or its id as in CAMPAIGN/ID", name);
}
