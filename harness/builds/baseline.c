#include "harness/builds/baseline.h"

#include "base/hash.h"
#include "base/memory.h"
#include "harness/builds/catalog.h"
#include "harness/builds/dependencies.h"

#include <inttypes.h>
#include <string.h>

static bool add_file(const char *path, uint64_t *digest, Error *error) {
    Buffer contents = {0};
    bool is_read = file_read(path, SIZE_MAX / 2, &contents, error);
    *digest += hash_bytes(buffer_bytes(&contents));
    buffer_free(&contents);
    return is_read;
}

static bool digest_of(const Build *build, uint64_t *digest, Error *error) {
    TextList files = {0};
    text_list_add(&files, build->library);
    if (build->adapter[0])
        text_list_add(&files, build->adapter);
    bool done = dependencies_list(build->library, build_search_path(build).text, &files, error);
    *digest = 0;
    // The kernel's own library has no file.
    for (size_t i = 0; done && i < files.count; i++)
        done = !strchr(files.items[i], '/') || add_file(files.items[i], digest, error);
    text_list_free(&files);
    return done;
}

bool baseline_attach(Subject *subject, const Build *baseline, Error *error) {
    static struct {
        Baseline **items;
        size_t count, capacity;
    } kept;
    uint64_t own, other;
    if (!digest_of(&subject->build, &own, error) || !digest_of(baseline, &other, error))
        return false;
    Baseline *attached = memory_zeroed(1, sizeof *attached);
    *attached = (Baseline){
        .build = *baseline, .subject_build = subject->build, .is_same_code = own == other};
    TEXT_FORMAT(attached->digest, "%016" PRIx64, other);
    ARRAY_PUSH(kept.items, kept.count, kept.capacity, attached);
    subject->baseline = attached;
    return true;
}

bool baseline_choose(Subject *subject, const char *name_or_path, Error *error) {
    if (!*name_or_path)
        return fail(error, "--baseline needs a build's name or path");
    Subject other;
    return (catalog_resolve(subject->target, name_or_path, &other, error) &&
            baseline_attach(subject, &other.build, error)) ||
           fail(error, "no baseline for %s: %s", subject->target->name, error->text);
}

Subject baseline_subject(const Subject *subject) {
    return (Subject){.target = subject->target,
                     .build = subject->baseline->build,
                     .judged_as = &subject->baseline->subject_build,
                     .heap_variant = subject->heap_variant};
}

const char *baseline_name(const Baseline *baseline) {
    const Build *build = &baseline->build;
    return text_equal(build->version, LOCAL_BUILD) ? build_entry_file(build) : build->version;
}
