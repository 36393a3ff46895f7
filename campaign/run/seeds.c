#include "campaign/run/seeds.h"

#include "base/log.h"
#include "base/memory.h"
#include "harness/builds/resources.h"
#include "harness/exec/services.h"
#include "harness/input/input.h"

#include <string.h>
#include <strings.h>

enum { SKIPS_NAMED_MAX = 3 };

// Returns whether a subject took it. If none did, the error says why.
static bool distribute(const char *path, const Subject *subjects, size_t count, BufferList *lists,
                       Error *error) {
    Input input;
    if (!input_read(path, &input, error))
        return false;
    bool is_usable = input.recognized || strcasecmp(path_extension(path), ".spv") == 0;
    bool is_taken = false;
    fail(error, "%s: %s", path,
         is_usable ? path_format("none of the targets reads %s", language_name(input.language)).text
                   : "it lacks SPIR-V's magic number");
    for (size_t i = 0; is_usable && i < count; i++) {
        Language language = subjects[i].target->language;
        if (!input_is_convertible(input.language, language))
            continue;
        Input converted = {.language = input.language};
        buffer_assign(&converted.bytes, buffer_bytes(&input.bytes));
        if (input_convert(&converted, language, path, error) && converted.bytes.size) {
            buffer_list_add(&lists[i], buffer_bytes(&converted.bytes));
            is_taken = true;
        }
        input_free(&converted);
    }
    input_free(&input);
    return is_taken;
}

// Seeds of recent extensions ship only from a machine whose assembler knew them. The newest
// SPIRV-Tools here converts and validates inputs for every build, so it decides. A user's own build
// may be newer still, and gets each module that needs no converting.
static bool check_if_too_new(const char *path, const Subject *subject, bool *is_too_new,
                             Error *error) {
    *is_too_new = false;
    if (!text_equal(path_extension(path), ".spv") || (subject->target->language == LANGUAGE_SPIRV &&
                                                      !catalog_is_release(subject->build.version)))
        return true;
    Buffer module = {0};
    const Outcome *outcome = file_read(path, INPUT_SIZE_MAX, &module, error)
                                 ? service_run(&target_dis, buffer_bytes(&module), NULL, error)
                                 : NULL;
    buffer_free(&module);
    *is_too_new = outcome && outcome->verdict == VERDICT_REJECTED;
    if (*is_too_new)
        log_verbose("skipped %s: %s", path, outcome->message);
    return outcome != NULL;
}

bool seeds_gather_shipped(const Subject *subject, BufferList *list, size_t *too_new_count,
                          Error *error) {
    const Target *target = subject->target;
    TextList files = {0};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(target->seed_folders) && target->seed_folders[i]; i++)
        done = folder_walk(resource_path(path_join("seeds", target->seed_folders[i]).text).text,
                           &files, error);
    *too_new_count = 0;
    for (size_t i = 0; done && i < files.count; i++) {
        bool is_too_new;
        done = check_if_too_new(files.items[i], subject, &is_too_new, error) &&
               (is_too_new || distribute(files.items[i], subject, 1, list, error));
        *too_new_count += is_too_new;
    }
    text_list_free(&files);
    return done;
}

static bool gather_given(const char *path, const SubjectList *subjects, BufferList *lists,
                         Error *error) {
    if (!path_is_folder(path))
        return distribute(path, subjects->items, subjects->count, lists, error);
    TextList files = {0};
    bool done = folder_walk(path, &files, error);
    size_t skipped = 0;
    for (size_t i = 0; done && i < files.count; i++) {
        Error reason;
        if (!distribute(files.items[i], subjects->items, subjects->count, lists, &reason) &&
            ++skipped <= SKIPS_NAMED_MAX)
            notice("skipped %s", reason.text);
    }
    if (done && skipped == files.count)
        done = fail(error, "%s: no seeds for these targets among its %zu files", path, files.count);
    else if (done)
        notice("%s: %zu seeds, %zu other files skipped", path, files.count - skipped, skipped);
    text_list_free(&files);
    return done;
}

bool seeds_gather(const SubjectList *subjects, const TextList *paths, BufferList *lists,
                  Error *error) {
    for (size_t i = 0; i < paths->count; i++)
        if (!gather_given(paths->items[i], subjects, lists, error))
            return false;
    return true;
}
