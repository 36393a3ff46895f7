#include "campaign/findings/aliases.h"

#include "campaign/findings/join.h"
#include "campaign/findings/store.h"

#include <unistd.h>

static bool replace_with_link(const char *path, const char *id, Error *error) {
    folder_remove(path);
    return symlink(id, path) == 0 || fail_system(error, "make the link", path);
}

// A campaign counts the hits of both ids under one shard's name, so they add up.
static void absorb(Finding *renamed, Finding *other, const char *former_id) {
    Status status = status_join(renamed->status, other->status);
    for (size_t i = 0; !finding_has_id(other, former_id) && i < other->shards.count; i++)
        finding_add_hits(renamed, other->shards.items[i].shard, other->shards.items[i].hits);
    finding_set_status(other, status);
    finding_set_status(renamed, status);
    finding_join(renamed, other);
}

static bool move_to_own_folder(const char *parent, const char *folder, Finding *renamed,
                               Error *error) {
    Path own = path_join(parent, renamed->id);
    Finding other;
    if (finding_read_if_stored(own.text, &other))
        absorb(renamed, &other, path_name(folder));
    finding_free(&other);
    return finding_write(own.text, renamed, error) && replace_with_link(folder, renamed->id, error);
}

// A shard that an earlier spvhound wrote has the finding under its former id.
static bool settle_alias(const char *parent, Finding *finding, const char *alias, Error *error) {
    Path path = path_join(parent, alias);
    if (!path_exists(path.text))
        return replace_with_link(path.text, finding->id, error);
    Finding former;
    bool done = true;
    if (finding_read_if_stored(path.text, &former) &&
        former.oracle_revision < finding->oracle_revision) {
        finding_join(finding, &former);
        done = finding_write(path_join(parent, finding->id).text, finding, error) &&
               replace_with_link(path.text, finding->id, error);
    }
    finding_free(&former);
    return done;
}

bool aliases_settle(const char *findings_folder, Error *error) {
    TextList folders = {0};
    bool done = finding_folders(findings_folder, &folders, error);
    for (size_t i = 0; done && i < folders.count; i++) {
        Finding finding;
        if (!finding_read_if_stored(folders.items[i], &finding))
            continue;
        if (text_list_contains(&finding.aliases, path_name(folders.items[i])))
            done = move_to_own_folder(findings_folder, folders.items[i], &finding, error);
        for (size_t k = 0; done && k < finding.aliases.count; k++)
            done = settle_alias(findings_folder, &finding, finding.aliases.items[k], error);
        finding_free(&finding);
    }
    text_list_free(&folders);
    return done;
}
