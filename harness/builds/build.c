#include "harness/builds/build.h"

#include "harness/builds/tree.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *build_entry_file(const Build *build) {
    return build->origin[0] ? build->origin : build->library;
}

Path build_search_path(const Build *build) {
    // A build tree that was copied still names the original's folders as its run path.
    Tree tree = tree_around(path_parent(build->library).text);
    Path search = path_format("%s", tree.libraries.items[0]);
    for (size_t i = 1; i < tree.libraries.count; i++)
        search = path_format("%s:%s", search.text, tree.libraries.items[i]);
    tree_free(&tree);
    if (build->adapter[0])
        search = path_format("%s:%s", search.text, path_parent(build->adapter).text);
    const char *others = getenv("LD_LIBRARY_PATH");
    return others && *others ? path_format("%s:%s", search.text, others) : search;
}

static bool is_program(const char *path) {
    return access(path, X_OK) == 0 && !path_is_folder(path);
}

// A user's build has no version, but its library's name may end in the release, as Debian's do.
static Path release_of(const Build *build) {
    static const char mark[] = ".so.";
    const char *suffix = build->origin[0] ? strstr(path_name(build->library), mark) : NULL;
    const char *release = suffix ? suffix + strlen(mark) : build->version;
    return path_format("%.*s", (int)strcspn(release, suffix ? "." : ""), release);
}

bool build_program(const Build *build, const char *name, char path[PATH_MAX]) {
    Path versioned = path_format("%s/%s-%s", build->bin_dir, name, release_of(build).text);
    Path plain = path_join(build->bin_dir, name);
    const char *found = !build->bin_dir[0]           ? NULL
                        : is_program(versioned.text) ? versioned.text
                        : is_program(plain.text)     ? plain.text
                                                     : NULL;
    text_copy(path, PATH_MAX, found ? found : name);
    return found != NULL;
}

bool command_start(TextList *command, const Build *build, const char *name, const char *flags) {
    char program[PATH_MAX];
    bool installed = build_program(build, name, program);
    text_list_add(command, program);
    text_list_split(command, flags, " ");
    return installed;
}

void command_add_files(TextList *command, const char *input, const char *output) {
    text_list_add(command, input);
    text_list_add(command, "-o");
    text_list_add(command, output);
}
