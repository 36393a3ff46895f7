#include "harness/builds/catalog.h"

#include "base/log.h"
#include "base/memory.h"
#include "harness/builds/family.h"
#include "harness/builds/registry.h"
#include "harness/builds/resources.h"
#include "harness/builds/tree.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const Target *catalog_target(const char *name) {
    for (size_t i = 0; i < target_count; i++)
        if (text_equal(target_table[i]->name, name))
            return target_table[i];
    return NULL;
}

static bool find_library(const Target *target, const char *folder, Build *build) {
    TextList folders = {0};
    text_list_add(&folders, folder);
    TEXT_COPY(build->library, tree_shared_library(&folders, target, build->version).text);
    text_list_free(&folders);
    return build->library[0];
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

static void add_folder_builds(const Target *target, const char *tools, const char *family,
                              SubjectList *list) {
    TextList names = {0};
    Error error;
    Path root, prefix = path_format("%s-", family);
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

void catalog_installed(const Target *target, SubjectList *list) {
    if (!target->family)
        return;
    size_t first = list->count;
    add_folder_builds(target, resource_tools_folder().text, target->family, list);
    add_folder_builds(target, resource_path("tools").text, target->family, list);
    for (size_t i = 0; i < COUNT_OF(target->system_builds); i++) {
        const SystemBuild *system = &target->system_builds[i];
        if (system->version)
            add_if_installed(target, system->version, system->lib_dir, system->bin_dir, list);
    }
    if (list->count > first)
        qsort(list->items + first, list->count - first, sizeof *list->items, compare_newest_first);
}

bool catalog_stand_in(const Subject *subject, Build *stand_in) {
    const char *name = family_of(subject->target)->stand_in;
    if (!name || !catalog_is_release(subject->build.version))
        return false;
    SubjectList list = {0};
    add_folder_builds(subject->target, resource_tools_folder().text, name, &list);
    bool found = list.count > 0;
    if (found) {
        qsort(list.items, list.count, sizeof *list.items, compare_newest_first);
        *stand_in = list.items[0].build;
    }
    subject_list_free(&list);
    return found;
}

static bool open_registered(const Target *target, const char *name, Subject *subject,
                            Error *error) {
    Path path;
    if (!registry_find(name, &path, error))
        return false;
    if (!user_build_open(target, path.text, subject, error))
        return fail(error, "%s@%s: %s", target->name, name, error->text);
    TEXT_COPY(subject->build.version, name);
    return true;
}

void catalog_builds(const Target *target, SubjectList *list) {
    catalog_installed(target, list);
    TextList names = {0};
    registry_names(&names);
    for (size_t i = 0; i < names.count; i++) {
        Subject subject;
        Error error;
        if (open_registered(target, names.items[i], &subject, &error))
            subject_list_add(list, &subject);
        else
            log_verbose("%s", error.text);
    }
    text_list_free(&names);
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
    if (version && registry_path(version).text[0])
        return open_registered(target, version, subject, error);
    SubjectList builds = {0};
    catalog_installed(target, &builds);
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

bool catalog_resolve(const Target *target, const char *name_or_path, Subject *subject,
                     Error *error) {
    if (strchr(name_or_path, '/'))
        return user_build_open(target, name_or_path, subject, error);
    if (find_build(target, name_or_path, subject, error))
        return true;
    if (registry_path(name_or_path).text[0])
        return false;
    return path_exists(name_or_path)
               ? user_build_open(target, name_or_path, subject, error)
               : fail(error, "%s is no file or folder, and %s", name_or_path, error->text);
}

bool catalog_sibling(const Subject *subject, const Target *target, Subject *sibling) {
    *sibling = (Subject){.target = target, .build = subject->build};
    if (text_equal(target->libraries[0], subject->target->libraries[0]) ||
        find_library(target, path_parent(subject->build.library).text, &sibling->build))
        return true;
    Error error;
    if (!subject->build.origin[0])
        return false;
    bool found = user_build_open(target, subject->build.origin, sibling, &error);
    if (!found)
        log_verbose("%s", error.text);
    TEXT_COPY(sibling->build.version, subject->build.version);
    return found;
}

const Target *catalog_usual_reader(Language language) {
    for (size_t i = 0; i < target_count; i++)
        if (target_table[i]->is_usual_reader && target_table[i]->language == language)
            return target_table[i];
    return NULL;
}
