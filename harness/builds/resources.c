#include "harness/builds/resources.h"

#include <stdlib.h>
#include <unistd.h>

// That holds lib/spvhound.
static Path prefix(void) {
    Path program = {0};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0)
        program = path_format("./spvhound");
    // Beside the program in a build tree, and beside its bin/ once installed.
    Path folder = path_parent(program.text);
    if (!path_exists(path_join(folder.text, "lib/spvhound").text))
        folder = path_parent(folder.text);
    return folder;
}

Path resource_path(const char *name) {
    return path_format("%s/lib/spvhound/%s", prefix().text, name);
}

Path resource_program(void) {
    Path in_build_tree = path_join(prefix().text, "spvhound");
    return path_exists(in_build_tree.text) && !path_is_folder(in_build_tree.text)
               ? in_build_tree
               : path_join(prefix().text, "bin/spvhound");
}

static Path user_folder(const char *variable, const char *under_home) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    return folder && *folder ? path_format("%s", folder) : path_join(home ? home : "/", under_home);
}

Path resource_tools_folder(void) {
    const char *tools = getenv("SPVHOUND_TOOLS");
    return tools && *tools
               ? path_format("%s", tools)
               : path_join(user_folder("XDG_DATA_HOME", ".local/share").text, "spvhound/tools");
}

Path resource_cache_folder(void) {
    return path_join(user_folder("XDG_CACHE_HOME", ".cache").text, "spvhound");
}
