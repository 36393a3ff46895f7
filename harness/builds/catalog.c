#include "harness/builds/catalog.h"

#include "base/log.h"
#include "base/memory.h"
#include "harness/builds/resources.h"
#include "harness/builds/user_adapter.h"
#include "harness/coverage/library.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const Target *catalog_target(const char *name) {
    for (size_t i = 0; i < target_count; i++)
        if (text_equal(target_table[i]->name, name))
            return target_table[i];
    return NULL;
}

static Path with_version(const char *pattern, const char *version) {
    const char *mark = strstr(pattern, "%v");
    return mark ? path_format("%.*s%s%s", (int)(mark - pattern), pattern, version, mark + 2)
                : path_format("%s", pattern);
}

Path subject_shim(const Subject *subject) {
    if (!subject->target->shim)
        return path_format("%s", subject->build.adapter);
    return resource_path(with_version(subject->target->shim, subject->build.version).text);
}

static bool find_library(const Target *target, const char *folder, Build *build) {
    TextList names = {0};
    Error error;
    if (path_exists(folder) && !folder_list(folder, &names, &error))
        log_verbose("%s", error.text);
    bool found = false;
    for (size_t p = 0; !found && p < COUNT_OF(target->libraries) && target->libraries[p]; p++) {
        Path pattern = with_version(target->libraries[p], build->version);
        for (size_t i = 0; !found && i < names.count; i++) {
            if (fnmatch(pattern.text, names.items[i], 0) != 0)
                continue;
            TEXT_COPY(build->library, path_join(folder, names.items[i]).text);
            found = path_exists(build->library);
        }
    }
    text_list_free(&names);
    return found;
}

static void add_if_installed(const Target *target, const char *version, const char *lib_dir,
                             const char *bin_dir, SubjectList *list) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].target == target && text_equal(list->items[i].build.version, version))
            return;
    Subject subject = {.target = target};
    TEXT_COPY(subject.build.version, version);
    TEXT_COPY(subject.build.bin_dir, bin_dir);
    if (!find_library(target, lib_dir, &subject.build))
        return;
    if (!target->shim || path_exists(subject_shim(&subject).text))
        subject_list_add(list, &subject);
    else
        log_verbose("%s@%s is left out: %s was not built", target->name, version,
                    subject_shim(&subject).text);
}

static void add_folder_builds(const Target *target, const char *tools, SubjectList *list) {
    TextList names = {0};
    Error error;
    Path root, prefix = path_format("%s-", target->family);
    if (realpath(tools, root.text) && !folder_list(root.text, &names, &error))
        log_verbose("%s", error.text);
    for (size_t i = 0; i < names.count; i++) {
        if (!text_starts_with(names.items[i], prefix.text))
            continue;
        Path folder = path_join(root.text, names.items[i]), bin = path_join(folder.text, "bin");
        // The build that we link from Debian's archives has Debian's programs.
        bool is_system = path_exists(path_join(folder.text, "system-programs").text);
        add_if_installed(target, names.items[i] + strlen(prefix.text),
                         path_join(folder.text, "lib").text, is_system ? "/usr/bin" : bin.text,
                         list);
    }
    text_list_free(&names);
}

bool catalog_is_release(const char *version) {
    return isdigit((unsigned char)version[0]) && !version[strspn(version, "0123456789.")];
}

bool release_is_older(const char *version, const char *other) {
    return catalog_is_release(version) && catalog_is_release(other) &&
           strverscmp(version, other) < 0;
}

static int compare_newest_first(const void *left, const void *right) {
    const char *a = ((const Subject *)left)->build.version;
    const char *b = ((const Subject *)right)->build.version;
    if (catalog_is_release(a) != catalog_is_release(b))
        return catalog_is_release(a) ? -1 : 1;
    return catalog_is_release(a) ? strverscmp(b, a) : strcmp(a, b);
}

void catalog_builds(const Target *target, SubjectList *list) {
    if (!target->family)
        return;
    size_t first = list->count;
    add_folder_builds(target, resource_tools_folder().text, list);
    add_folder_builds(target, resource_path("tools").text, list);
    for (size_t i = 0; i < COUNT_OF(target->system_builds); i++) {
        const SystemBuild *system = &target->system_builds[i];
        if (system->version)
            add_if_installed(target, system->version, system->lib_dir, system->bin_dir, list);
    }
    if (list->count > first)
        qsort(list->items + first, list->count - first, sizeof *list->items, compare_newest_first);
}

static bool fail_unknown_target(const char *name, Error *error) {
    Buffer names = {0};
    for (size_t i = 0; i < target_count; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no row of the table is NULL.
        if (!target_table[i]->internal)
            buffer_printf(&names, "%s%s", names.size ? ", " : "", target_table[i]->name);
    fail(error, "unknown target '%s'; the targets are %s", name, buffer_text(&names));
    buffer_free(&names);
    return false;
}

// With no version, the newest.
static bool find_build(const Target *target, const char *version, Subject *subject, Error *error) {
    SubjectList builds = {0};
    catalog_builds(target, &builds);
    Buffer versions = {0};
    bool found = false;
    for (size_t i = 0; !found && i < builds.count; i++) {
        found = !version || text_equal(builds.items[i].build.version, version);
        *subject = builds.items[i];
        buffer_printf(&versions, "%s%s", i ? ", " : " (installed: ", subject->build.version);
    }
    if (!found)
        fail(error, "%s%s%s is not installed%s%s: %s", target->name, version ? "@" : "",
             version ? version : "", buffer_text(&versions), builds.count ? ")" : "",
             target->install_hint);
    buffer_free(&versions);
    subject_list_free(&builds);
    return found;
}

bool catalog_newest(const Target *target, Subject *subject, Error *error) {
    return find_build(target, NULL, subject, error);
}

bool catalog_find(const char *name, Subject *subject, Error *error) {
    const char *at = strchr(name, '@');
    Path target_name = path_format("%.*s", (int)strcspn(name, "@"), name);
    const Target *target = catalog_target(target_name.text);
    return target ? find_build(target, at ? at + 1 : NULL, subject, error)
                  : fail_unknown_target(target_name.text, error);
}

bool catalog_sibling(const Subject *subject, const Target *target, Subject *sibling) {
    *sibling = (Subject){target, subject->build};
    return text_equal(target->libraries[0], subject->target->libraries[0]) ||
           find_library(target, path_parent(subject->build.library).text, &sibling->build);
}

const Target *catalog_usual_reader(Language language) {
    for (size_t i = 0; i < target_count; i++)
        if (target_table[i]->is_usual_reader && target_table[i]->language == language)
            return target_table[i];
    return NULL;
}

// Several targets share a library.
static const Target *recognize(const Library *library) {
    const Target *best = NULL;
    for (size_t i = 0; i < target_count; i++) {
        const Target *target = target_table[i];
        if (target->library_precedence &&
            (!best || target->library_precedence < best->library_precedence) &&
            library_exports(library, target->entry_symbol))
            best = target;
    }
    return best;
}

bool catalog_from_library(const Target *target, const char *path, Subject *subject, Error *error) {
    Library *library = library_open(path, error);
    if (!library)
        return false;
    *subject =
        (Subject){.target = target ? target : recognize(library), .build.version = LOCAL_BUILD};
    bool fits = subject->target && library_exports(library, subject->target->entry_symbol);
    library_close(library);
    if (!fits && target)
        return fail(error, "%s: not a library for the target %s: it does not export %s", path,
                    target->name, target->entry_symbol);
    if (!fits)
        return fail(error, "%s: exports the entry point of no target; see docs/integrating.md",
                    path);
    if (!realpath(path, subject->build.library))
        return fail_system(error, "resolve", path);
    if (!subject->target->family)
        return adapter_look_through(&subject->build, error);
    // An installed tree has PREFIX/bin; a CMake build tree of SPIRV-Tools has tools/.
    Path root = path_parent(path_parent(subject->build.library).text);
    Path tools = path_join(root.text, "tools");
    TEXT_COPY(subject->build.bin_dir,
              path_is_folder(tools.text) ? tools.text : path_join(root.text, "bin").text);
    return true;
}

const char *subject_name(const Subject *subject, char name[SUBJECT_NAME_MAX]) {
    snprintf(name, SUBJECT_NAME_MAX, "%s@%s", subject->target->name, subject->build.version);
    return name;
}

bool subject_equal(const Subject *left, const Subject *right) {
    return left->target == right->target && text_equal(left->build.version, right->build.version) &&
           text_equal(build_entry_file(&left->build), build_entry_file(&right->build));
}

void subject_list_add(SubjectList *list, const Subject *subject) {
    ARRAY_PUSH(list->items, list->count, list->capacity, *subject);
}

void subject_list_free(SubjectList *list) {
    free(list->items);
    *list = (SubjectList){0};
}
