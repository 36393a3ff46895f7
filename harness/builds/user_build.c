#include "harness/builds/user_build.h"

#include "harness/builds/archives.h"
#include "harness/builds/compatibility.h"
#include "harness/builds/family.h"
#include "harness/builds/user_adapter.h"
#include "harness/coverage/library.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_newer(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_mtime > b.st_mtime;
}

// A tree that was configured anew keeps the files of the other kind that it made before.
static bool supersedes(const char *archive, const char *shared, const Family *family) {
    if (!*shared ||
        (family->unused_library && text_equal(path_name(shared), family->unused_library)))
        return true;
    size_t stem = strlen(path_name(archive)) - strlen("a");
    return strncmp(path_name(archive), path_name(shared), stem) == 0 && is_newer(archive, shared);
}

static Path find_archive(const TextList *folders, const Target *target) {
    const LinkRecipe *recipe = family_recipe(target);
    return recipe && target->family ? tree_find(folders, recipe->archives[0]) : (Path){""};
}

// The target's shared library or archive. Empty if there is neither.
static Path find_file(const TextList *folders, const Target *target) {
    Path shared = tree_shared_library(folders, target, ""), archive = find_archive(folders, target);
    return archive.text[0] && supersedes(archive.text, shared.text, family_of(target)) ? archive
                                                                                       : shared;
}

static bool has_entry_point(const char *file, const Target *target) {
    if (!target->entry_symbol)
        return false;
    if (archive_is_one(file))
        return archive_defines(file, target->entry_symbol);
    Error ignored; // check_path() has reported it
    Library *library = library_open(file, &ignored);
    bool exports = library && library_exports(library, target->entry_symbol);
    library_close(library);
    return exports;
}

static bool is_of_family(const char *file, const Target *target) {
    return fnmatch(family_of(target)->files, path_name(file), 0) == 0;
}

static Path file_for(const Target *target, const char *origin) {
    Tree tree = {0};
    Path file = {""};
    if (path_is_folder(origin)) {
        tree_library_candidates(origin, &tree.libraries);
        file = find_file(&tree.libraries, target);
    } else if (has_entry_point(origin, target)) {
        file = path_format("%s", origin);
    } else if (is_of_family(origin, target)) {
        tree = tree_around(path_parent(origin).text);
        file = archive_is_one(origin) ? find_archive(&tree.libraries, target) : file;
        file = file.text[0] ? file : find_file(&tree.libraries, target);
    }
    tree_free(&tree);
    return file;
}

static bool holds_family(const char *origin, const Target *target) {
    if (!path_is_folder(origin))
        return is_of_family(origin, target);
    TextList folders = {0};
    tree_library_candidates(origin, &folders);
    bool holds = tree_find(&folders, family_of(target)->files).text[0];
    text_list_free(&folders);
    return holds;
}

static bool fail_absent(const Target *target, const char *path, const char *origin, Error *error) {
    const LinkRecipe *recipe = family_recipe(target);
    if (!path_is_folder(origin) && !holds_family(origin, target))
        return fail(error, "%s: not a library for the target %s: it does not export %s", path,
                    target->name, target->entry_symbol ? target->entry_symbol : "its functions");
    if (!target->family)
        return fail(error, "%s: a folder, and the target %s takes a file", path, target->name);
    if (recipe)
        return fail(error,
                    "%s: its tree has neither %s nor %s, which the target %s needs: build one",
                    path, recipe->library, recipe->archives[0], target->name);
    return fail(error,
                "%s: its tree has no %s, which the target %s needs: build that release with %s",
                path, target->libraries[0], target->name, family_of(target)->shared_options);
}

static void choose_program_folder(const Tree *tree, const Target *target, Build *build) {
    for (size_t i = 0; target->options && i < tree->programs.count; i++) {
        Path program;
        TEXT_COPY(build->bin_dir, tree->programs.items[i]);
        if (build_program(build, target->options->programs[0].name, program.text))
            return;
    }
    TEXT_COPY(build->bin_dir, target->family ? tree->programs.items[0] : "");
}

static bool use_file(const Target *target, const char *file, Build *build, Error *error) {
    Tree tree = tree_around(path_parent(file).text);
    TEXT_COPY(build->library, file);
    choose_program_folder(&tree, target, build);
    bool is_loadable = !archive_is_one(file);
    if (!is_loadable && family_recipe(target))
        is_loadable = archives_link(target, file, &tree, build, error);
    else if (!is_loadable)
        fail(error, "%s: the target %s needs a shared library: configure it with %s", file,
             target->name, family_of(target)->shared_options);
    tree_free(&tree);
    return is_loadable && compatibility_check(target, build->library, file, error) &&
           (target->family || adapter_look_through(build, error));
}

static bool check_path(const char *path, Path *origin, Error *error) {
    if (!realpath(path, origin->text))
        return fail_system(error, "open", path);
    if (path_is_folder(path) || archive_is_one(path))
        return true;
    Library *library = library_open(path, error);
    bool is_library = library != NULL;
    library_close(library);
    return is_library || fail(error, "%s, and no static archive or folder", error->text);
}

UserBuildState user_build_look_up(const Target *target, const char *path, Subject *subject,
                                  Error *error) {
    Path origin;
    if (!check_path(path, &origin, error))
        return USER_BUILD_UNUSABLE;
    Path file = file_for(target, origin.text);
    if (!file.text[0]) {
        fail_absent(target, path, origin.text, error);
        return USER_BUILD_ABSENT;
    }
    *subject = (Subject){.target = target, .build.version = LOCAL_BUILD};
    TEXT_COPY(subject->build.origin, origin.text);
    return use_file(target, file.text, &subject->build, error) ? USER_BUILD_READY
                                                               : USER_BUILD_UNUSABLE;
}

static bool fail_unrecognized(const char *path, const char *origin, Error *error) {
    for (size_t i = 0; i < target_count; i++)
        if (!target_table[i]->internal && holds_family(origin, target_table[i]))
            return fail_absent(target_table[i], path, origin, error);
    if (!path_is_folder(origin))
        return fail(error, "%s: exports the entry point of no target; see docs/integrating.md",
                    path);
    if (path_exists(path_join(origin, "CMakeCache.txt").text))
        return fail(error,
                    "%s: has no library of any target: build it first, or name the tool's own "
                    "folder if it is part of a larger project",
                    path);
    return fail(
        error, "%s: has no library of any target: name an install prefix or a CMake build tree%s",
        path, path_exists(path_join(origin, "CMakeLists.txt").text) ? ", not the source" : "");
}

bool user_build_open_all(const char *path, SubjectList *subjects, Error *error) {
    Path origin;
    if (!check_path(path, &origin, error))
        return false;
    size_t count_before = subjects->count;
    bool all_usable = true;
    for (size_t i = 0; i < target_count; i++) {
        Subject subject;
        Error cause;
        UserBuildState state = target_table[i]->internal
                                   ? USER_BUILD_ABSENT
                                   : user_build_look_up(target_table[i], path, &subject, &cause);
        if (state == USER_BUILD_READY)
            subject_list_add(subjects, &subject);
        if (state == USER_BUILD_UNUSABLE && all_usable)
            all_usable = fail(error, "%s", cause.text);
    }
    return all_usable &&
           (subjects->count > count_before || fail_unrecognized(path, origin.text, error));
}

// Several targets share a library.
static const Target *recognize(const char *file, bool (*fits)(const char *, const Target *)) {
    const Target *best = NULL;
    for (size_t i = 0; i < target_count; i++) {
        const Target *target = target_table[i];
        if (target->library_precedence &&
            (!best || target->library_precedence < best->library_precedence) && fits(file, target))
            best = target;
    }
    return best;
}

// A thin archive has no index that libelf reads, and most of SPIRV-Cross's have no entry point.
static bool is_in_recipe(const char *file, const Target *target) {
    const LinkRecipe *recipe = family_recipe(target);
    for (size_t i = 0; recipe && i < RECIPE_ARCHIVES_MAX && recipe->archives[i]; i++)
        if (text_equal(path_name(file), recipe->archives[i]))
            return true;
    return false;
}

static bool open_only_target(const char *folder, Subject *subject, Error *error) {
    SubjectList subjects = {0};
    bool found = user_build_open_all(folder, &subjects, error) &&
                 (subjects.count == 1 ||
                  fail(error, "%s: holds several targets, so name one with --target", folder));
    if (found && subjects.items)
        *subject = subjects.items[0];
    subject_list_free(&subjects);
    return found;
}

bool user_build_open(const Target *target, const char *path, Subject *subject, Error *error) {
    Path origin;
    if (!target && path_is_folder(path))
        return open_only_target(path, subject, error);
    if (!check_path(path, &origin, error))
        return false;
    target = target ? target : recognize(origin.text, has_entry_point);
    target = target ? target : recognize(origin.text, is_in_recipe);
    return target ? user_build_look_up(target, path, subject, error) == USER_BUILD_READY
                  : fail_unrecognized(path, origin.text, error);
}

void user_build_folders(const char *path, TextList *folders) {
    TextList starts = {0};
    if (path_is_folder(path))
        tree_library_candidates(path, &starts);
    else
        text_list_add(&starts, path_parent(path).text);
    for (size_t i = 0; i < starts.count; i++) {
        Tree tree = tree_around(starts.items[i]);
        for (size_t j = 0; j < tree.libraries.count; j++)
            text_list_add(folders, tree.libraries.items[j]);
        for (size_t j = 0; j < tree.programs.count; j++)
            text_list_add(folders, tree.programs.items[j]);
        tree_free(&tree);
    }
    text_list_free(&starts);
}
