#include "campaign/run/seeds.h"

#include "base/log.h"
#include "base/memory.h"
#include "campaign/seeds/reader.h"
#include "harness/builds/resources.h"
#include "harness/exec/services.h"

static bool read_file(SeedReader *reader, const char *path, Error *error) {
    return seed_reader_read(reader, path) || fail(error, "%s", reader->last_skip.text);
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
    SeedReader reader = {subject, 1, .lists = list};
    for (size_t i = 0; done && i < files.count; i++) {
        bool is_too_new;
        done = check_if_too_new(files.items[i], subject, &is_too_new, error) &&
               (is_too_new || read_file(&reader, files.items[i], error));
        *too_new_count += is_too_new;
    }
    seed_reader_free(&reader);
    text_list_free(&files);
    return done;
}

static void report_omissions(SeedReader *reader) {
    static const char *const reasons[SKIP_REASON_COUNT] = {
        [SKIP_UNREADABLE] = "files that cannot be read",
        [SKIP_UNRELATED] = "that are not SPIR-V, LLVM IR or MLIR",
        [SKIP_NO_ASSEMBLY] = "C++ files with no module in their strings",
        [SKIP_MALFORMED] = "that are malformed",
        [SKIP_NO_TARGET] = "in a language that none of the targets reads",
        [SKIP_NOT_CONVERTED] = "that do not assemble or disassemble"};
    for (SkipReason reason = 0; reason < SKIP_REASON_COUNT; reason++)
        if (reader->skips[reason].count)
            notice("  skipped %zu %s, such as %s", reader->skips[reason].count, reasons[reason],
                   reader->skips[reason].example.text);
    if (reader->with_options_count)
        notice("  %zu seeds have the options of their RUN lines", reader->with_options_count);
    TextList *options = &reader->refused_options;
    text_list_sort(options);
    Buffer names = {0};
    for (size_t i = 0; i < options->count; i++)
        buffer_printf(&names, " %s", options->items[i]);
    if (options->count)
        notice("  options of RUN lines that the builds cannot take are left out:%s",
               buffer_text(&names));
    buffer_free(&names);
}

static bool gather_given(const char *path, const SubjectList *subjects, BufferList *lists,
                         Error *error) {
    SeedReader reader = {subjects->items, subjects->count, .lists = lists};
    TextList files = {0};
    bool is_folder = path_is_folder(path);
    bool done = is_folder ? folder_walk(path, &files, error) : read_file(&reader, path, error);
    size_t skipped = 0;
    for (size_t i = 0; done && i < files.count; i++)
        skipped += !seed_reader_read(&reader, files.items[i]);
    if (done && is_folder && reader.seed_count)
        notice("%s: %zu seeds, %zu other files skipped", path, reader.seed_count, skipped);
    else if (done && reader.seed_count > 1)
        notice("%s: %zu seeds", path, reader.seed_count);
    if (done)
        report_omissions(&reader);
    if (done && !reader.seed_count)
        done = fail(error, "%s: no seeds for these targets among its %zu files", path, files.count);
    seed_reader_free(&reader);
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
