#include "harness/builds/registry.h"

#include "base/log.h"
#include "harness/builds/resources.h"
#include "harness/builds/user_build.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { NAME_LENGTH_MAX = 40 };

static Path registry_folder(void) {
    return path_join(resource_tools_folder().text, "registered");
}

// Names become parts of file names, and one that starts with a digit would pass for a release.
bool registry_check_name(const char *name, Error *error) {
    bool is_plain = isalpha((unsigned char)*name) && strlen(name) <= NAME_LENGTH_MAX;
    for (const char *at = name; is_plain && *at; at++)
        is_plain = isalnum((unsigned char)*at) || strchr("._-", *at);
    if (!is_plain)
        return fail(error,
                    "'%s' is no name for a build: use a letter, then at most %d letters, digits, "
                    "'.', '_' or '-'",
                    name, NAME_LENGTH_MAX - 1);
    return !text_equal(name, LOCAL_BUILD) ||
           fail(error, "'" LOCAL_BUILD "' is the name of the build that --lib gives");
}

Path registry_path(const char *name) {
    Path path = {0};
    Error ignored;
    bool is_registered =
        registry_check_name(name, &ignored) &&
        readlink(path_join(registry_folder().text, name).text, path.text, sizeof path.text - 1) > 0;
    return is_registered ? path : (Path){""};
}

bool registry_find(const char *name, Path *path, Error *error) {
    *path = registry_path(name);
    return path_exists(path->text) ||
           fail(error,
                "the build %s was at %s, which is gone: `spvhound build add %s PATH` says where it "
                "is now",
                name, path->text, name);
}

void registry_names(TextList *names) {
    TextList entries = {0};
    Error error;
    Path folder = registry_folder();
    if (path_exists(folder.text) && !folder_list(folder.text, &entries, &error))
        log_verbose("%s", error.text);
    for (size_t i = 0; i < entries.count; i++)
        if (registry_path(entries.items[i]).text[0])
            text_list_add(names, entries.items[i]);
    text_list_free(&entries);
}

bool registry_add(const char *name, const char *path, Error *error) {
    Path folder = registry_folder(), link = path_join(folder.text, name);
    if (!registry_check_name(name, error) || !folder_make(folder.text, error))
        return false;
    Path draft = path_unfinished(link.text);
    unlink(draft.text);
    return (symlink(path, draft.text) == 0 && rename(draft.text, link.text) == 0) ||
           fail_system(error, "write", link.text);
}

bool registry_remove(const char *name, Error *error) {
    if (!registry_path(name).text[0])
        return fail(error, "`build add` has registered no build '%s'", name);
    Path link = path_join(registry_folder().text, name);
    return unlink(link.text) == 0 || fail_system(error, "remove", link.text);
}
