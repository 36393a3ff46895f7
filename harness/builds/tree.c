#include "harness/builds/tree.h"

#include "base/log.h"
#include "base/memory.h"

#include <fnmatch.h>
#include <string.h>

enum { LAYOUT_FOLDERS_MAX = 3 };

static const struct {
    const char *libraries[LAYOUT_FOLDERS_MAX];
    const char *programs;
} LAYOUTS[] = {
    {{"source", "source/opt", "source/link"}, "tools"}, // SPIRV-Tools
    {{"lib/SPIRV"}, "tools/llvm-spirv"},                // the translator
    {{"src/gallium/targets/lavapipe"}, "bin"},          // Mesa
    {{"lib/x86_64-linux-gnu"}, "bin"},
    {{"lib64"}, "bin"},
    {{"lib"}, "bin"}, // LLVM's build tree too
};

static void add_library_folders(size_t layout, const char *root, TextList *folders) {
    for (size_t i = 0; i < LAYOUT_FOLDERS_MAX && LAYOUTS[layout].libraries[i]; i++) {
        Path folder = path_join(root, LAYOUTS[layout].libraries[i]);
        if (!text_list_contains(folders, folder.text))
            text_list_add(folders, folder.text);
    }
}

void tree_library_candidates(const char *root, TextList *folders) {
    text_list_add(folders, root);
    for (size_t layout = 0; layout < COUNT_OF(LAYOUTS); layout++)
        add_library_folders(layout, root, folders);
}

Tree tree_around(const char *folder) {
    Tree tree = {0};
    text_list_add(&tree.libraries, folder);
    for (size_t layout = 0; layout < COUNT_OF(LAYOUTS); layout++) {
        for (size_t i = 0; i < LAYOUT_FOLDERS_MAX && LAYOUTS[layout].libraries[i]; i++) {
            const char *ending = LAYOUTS[layout].libraries[i];
            if (!text_ends_with(folder, path_format("/%s", ending).text))
                continue;
            Path root = path_format("%.*s", (int)(strlen(folder) - strlen(ending)), folder);
            add_library_folders(layout, root.text, &tree.libraries);
            text_list_add(&tree.programs, path_join(root.text, LAYOUTS[layout].programs).text);
        }
    }
    text_list_add(&tree.programs, folder); // SPIRV-Cross's build tree
    text_list_add(&tree.programs, path_join(path_parent(folder).text, "tools").text);
    text_list_add(&tree.programs, path_join(path_parent(folder).text, "bin").text);
    return tree;
}

void tree_free(Tree *tree) {
    text_list_free(&tree->libraries);
    text_list_free(&tree->programs);
}

static Path find_in_folder(const char *folder, const char *pattern) {
    TextList names = {0};
    Error error;
    if (path_is_folder(folder) && !folder_list(folder, &names, &error))
        log_verbose("%s", error.text);
    Path found = {""};
    for (size_t i = 0; !found.text[0] && i < names.count; i++)
        if (fnmatch(pattern, names.items[i], 0) == 0 &&
            path_exists(path_join(folder, names.items[i]).text))
            found = path_join(folder, names.items[i]);
    text_list_free(&names);
    return found;
}

Path tree_find(const TextList *folders, const char *pattern) {
    Path found = {""};
    for (size_t i = 0; !found.text[0] && i < folders->count; i++)
        found = find_in_folder(folders->items[i], pattern);
    return found;
}

static Path pattern_with_version(const char *pattern, const char *version) {
    const char *mark = strstr(pattern, "%v");
    return mark ? path_format("%.*s%s%s", (int)(mark - pattern), pattern, version, mark + 2)
                : path_format("%s", pattern);
}

Path tree_shared_library(const TextList *folders, const Target *target, const char *version) {
    Path found = {""};
    for (size_t i = 0; !found.text[0] && i < COUNT_OF(target->libraries); i++)
        if (target->libraries[i])
            found = tree_find(folders, pattern_with_version(target->libraries[i], version).text);
    return found;
}
