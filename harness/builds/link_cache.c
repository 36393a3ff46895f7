#include "harness/builds/link_cache.h"

#include "base/hash.h"
#include "harness/builds/resources.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char USERS_LOCK[] = "users.lock", WRITER_LOCK[] = "writer.lock";
static const char FIRST_FILE_LINK[] = "linked-from";

static int open_lock(const char *folder, const char *name) {
    return open(path_join(folder, name).text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
}

// The time of the last status change, since a copy can keep the time of modification.
static uint64_t hash_of_state(const TextList *files) {
    Buffer state = {0};
    buffer_append_text(&state, SPVHOUND_VERSION);
    for (size_t i = 0; i < files->count; i++) {
        struct stat status = {0};
        stat(files->items[i], &status);
        buffer_printf(&state, " %s %ju %jd %jd.%ld", files->items[i], (uintmax_t)status.st_ino,
                      (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                      status.st_ctim.tv_nsec);
    }
    uint64_t hash = hash_bytes(buffer_bytes(&state));
    buffer_free(&state);
    return hash;
}

static void remove_if_unused(const char *folder) {
    int users = open_lock(folder, USERS_LOCK);
    if (users < 0)
        return;
    if (flock(users, LOCK_EX | LOCK_NB) == 0)
        folder_remove(folder);
    close(users);
}

static void remove_outdated(const char *cache, const char *first_file) {
    TextList names = {0};
    Error ignored; // they only take up room
    folder_list(cache, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        Path folder = path_join(cache, names.items[i]);
        Path source = path_join(folder.text, FIRST_FILE_LINK);
        if (!path_exists(source.text) || path_is_same(source.text, first_file))
            remove_if_unused(folder.text);
    }
    text_list_free(&names);
}

// The lock lasts as long as this process and its forks.
static bool join_users(const char *folder, Error *error) {
    if (!folder_make(folder, error))
        return false;
    int users = open_lock(folder, USERS_LOCK);
    return (users >= 0 && flock(users, LOCK_SH) == 0) || fail_system(error, "lock", folder);
}

static bool enter(const char *cache, const char *folder, const char *first_file, Error *error) {
    if (!folder_make(cache, error))
        return false;
    int writer = link_cache_lock(cache);
    bool entered = join_users(folder, error);
    if (entered && symlink(first_file, path_join(folder, FIRST_FILE_LINK).text) == 0)
        remove_outdated(cache, first_file);
    close(writer);
    return entered;
}

bool link_cache_open(const TextList *files, Path *folder, Error *error) {
    static TextList entered;
    Path cache = path_join(resource_cache_folder().text, "linked");
    *folder = path_format("%s/%016" PRIx64, cache.text, hash_of_state(files));
    if (text_list_contains(&entered, folder->text) && path_exists(folder->text))
        return true;
    if (!enter(cache.text, folder->text, files->items[0], error))
        return fail(error, "%s; XDG_CACHE_HOME names another place for it", error->text);
    text_list_add(&entered, folder->text);
    return true;
}

int link_cache_lock(const char *folder) {
    int writer = open_lock(folder, WRITER_LOCK);
    if (writer >= 0)
        flock(writer, LOCK_EX);
    return writer;
}
