#include "campaign/run/seeds.h"

#include "base/log.h"
#include "base/memory.h"
#include "harness/builds/resources.h"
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

static bool gather_shipped(const Subject *subject, BufferList *list, Error *error) {
    const Target *target = subject->target;
    TextList files = {0};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(target->seed_folders) && target->seed_folders[i]; i++)
        done = folder_walk(resource_path(path_join("seeds", target->seed_folders[i]).text).text,
                           &files, error);
    for (size_t i = 0; done && i < files.count; i++)
        done = distribute(files.items[i], subject, 1, list, error);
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

bool seeds_gather(const SubjectList *subjects, const TextList *paths, bool with_shipped,
                  BufferList *lists, Error *error) {
    for (size_t i = 0; with_shipped && i < subjects->count; i++)
        if (!gather_shipped(&subjects->items[i], &lists[i], error))
            return false;
    for (size_t i = 0; i < paths->count; i++)
        if (!gather_given(paths->items[i], subjects, lists, error))
            return false;
    return true;
}
