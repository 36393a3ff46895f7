#include "campaign/findings/damaged.h"

#include "base/log.h"
#include "campaign/findings/store.h"

static bool move_aside(const Shard *shard, const char *folder, Path *place, Error *error) {
    Path damaged = path_join(shard->root.text, "damaged");
    *place = path_join(damaged.text, path_name(folder));
    for (unsigned copy = 2; path_exists(place->text); copy++)
        *place = path_format("%s/%s-%u", damaged.text, path_name(folder), copy);
    return folder_make(damaged.text, error) &&
           (rename(folder, place->text) == 0 || fail_system(error, "move", folder));
}

static bool move_if_damaged(const Shard *shard, const char *folder, TextList *inputs,
                            Error *error) {
    Finding finding;
    Error damage;
    bool is_sound = finding_read(folder, &finding, &damage) == DOCUMENT_READ &&
                    (finding_has_id(&finding, path_name(folder)) ||
                     fail(&damage, "%s: the folder's name is not the finding's id", folder));
    finding_free(&finding);
    Path place;
    if (is_sound || !move_aside(shard, folder, &place, error))
        return is_sound;
    notice("%s; moved to %s", damage.text, place.text);
    TextList names = {0};
    folder_list(place.text, &names, &damage);
    for (size_t i = 0; i < names.count; i++)
        if (text_starts_with(names.items[i], "input."))
            text_list_add(inputs, path_join(place.text, names.items[i]).text);
    text_list_free(&names);
    return true;
}

bool damaged_findings_move(const Shard *shard, TextList *inputs, Error *error) {
    TextList folders = {0};
    bool done = finding_folders(shard_findings_folder(shard->root.text).text, &folders, error);
    for (size_t i = 0; done && i < folders.count; i++)
        done = move_if_damaged(shard, folders.items[i], inputs, error);
    text_list_free(&folders);
    return done;
}
