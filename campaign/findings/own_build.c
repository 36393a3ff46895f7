#include "campaign/findings/own_build.h"

#include "base/log.h"
#include "harness/builds/baseline.h"
#include "harness/coverage/library.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

uint64_t build_library_size(const Build *build) {
    struct stat status;
    return stat(build->library, &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool build_cannot_assert(const Subject *subject, const char *kind) {
    // A user's small library may have lost its only assertion to the fix.
    if (!text_equal(kind, verdict_name(VERDICT_ASSERTION)) || !subject->target->family)
        return false;
    Error error;
    Library *library = library_open(subject->build.library, &error);
    if (!library)
        log_verbose("%s", error.text);
    bool has_assertions = library && library_imports_prefix(library, "__assert_fail");
    library_close(library);
    return !has_assertions;
}

// spvhound writes what realpath() gives. The links of /proc lead to the working folder.
static bool is_canonical(const char *path) {
    return path[0] == '/' && !TEXT_CONTAINS_ANY(path, "//", "/./", "/../") &&
           !text_starts_with(path, "/proc/") && !text_starts_with(path, "/dev/fd/");
}

// Each folder on the way is compared, so that no link hides where the path leads through.
static bool passes_through(const char *path, const char *folder) {
    for (Path at = path_parent(path);; at = path_parent(at.text)) {
        if (path_is_same(at.text, folder))
            return true;
        if (strlen(at.text) <= 1)
            return false;
    }
}

// A build's other libraries and its programs run too.
static bool has_parts_in(const char *library, const char *folder) {
    TextList parts = {0};
    user_build_folders(library, &parts);
    bool has_parts = false;
    for (size_t i = 0; i < parts.count; i++)
        has_parts |= path_is_same(parts.items[i], folder) || passes_through(parts.items[i], folder);
    text_list_free(&parts);
    return has_parts;
}

// NULL if the library may be loaded.
static const char *objection_to(const char *library, const char *folder, bool is_strict) {
    Path real;
    if (!is_canonical(library))
        return "spvhound writes only plain, absolute paths";
    if (has_parts_in(library, folder) ||
        (realpath(library, real.text) && has_parts_in(real.text, folder)))
        return "it lies inside the finding's own folder";
    return is_strict ? "--strict loads only installed builds and --lib" : NULL;
}

// `option` names another build in its place.
static bool open_named(const char *target_name, const char *build, const char *library,
                       const char *objection, const char *option, Subject *subject, Error *error) {
    const Target *target = catalog_target(target_name);
    if (!target || !text_equal(build, LOCAL_BUILD))
        return catalog_find(path_format("%s@%s", target_name, build).text, subject, error);
    if (objection)
        return fail(error,
                    "the library '%s' that finding.json names is not loaded: %s; %s PATH names "
                    "one that you trust",
                    library, objection, option);
    return user_build_open(target, library, subject, error);
}

bool finding_own_build(const Finding *finding, const char *folder, bool is_strict, Subject *subject,
                       Error *error) {
    return open_named(finding->target, finding->build, finding->library,
                      objection_to(finding->library, folder, is_strict), "--lib", subject, error);
}

bool finding_own_baseline(const Finding *finding, const char *folder, bool is_strict,
                          Subject *subject, Error *error) {
    const BaselineRow *row = &finding->baseline;
    Subject baseline;
    if (!open_named(subject->target->name, row->build, row->library,
                    objection_to(row->library, folder, is_strict), "--baseline", &baseline, error))
        return false;
    notice_library(&baseline);
    return baseline_attach(subject, &baseline.build, error);
}

void notice_library(const Subject *subject) {
    static TextList named;
    const char *library = build_entry_file(&subject->build);
    if (text_list_contains(&named, library))
        return;
    text_list_add(&named, library);
    notice("loading %s", library);
}
