#include "campaign/merge/merge.h"

#include "base/log.h"
#include "campaign/findings/aliases.h"
#include "campaign/findings/damaged.h"
#include "campaign/findings/join.h"
#include "campaign/findings/store.h"
#include "campaign/marks/mark_file.h"
#include "campaign/merge/summaries.h"
#include "campaign/report/function_coverage.h"
#include "campaign/run/corpus_folder.h"
#include "campaign/run/summary.h"
#include "campaign/shard.h"

typedef struct {
    const char *folder;
    json_t *summaries;
    TextList problems;
    bool has_unfinished_shard;
    Error *error;
} Merge;

// Each takes one entry of one of a shard's folders. False means that the result cannot be written.
typedef bool (*Take)(Merge *merge, const char *path);

static bool report_problem(Merge *merge, const char *problem, const char *consequence) {
    notice("%s; %s", problem, consequence);
    if (!text_list_contains(&merge->problems, problem))
        text_list_add(&merge->problems, problem);
    return true;
}

static bool take_each(Merge *merge, const char *folder, Take take) {
    TextList names = {0};
    Error problem;
    if (path_exists(folder) && !folder_list(folder, &names, &problem))
        report_problem(merge, problem.text, "it is left out");
    bool done = true;
    for (size_t i = 0; done && i < names.count; i++)
        done = take(merge, path_join(folder, names.items[i]).text);
    text_list_free(&names);
    return done;
}

static bool take_finding(Merge *merge, const char *path) {
    Finding theirs, ours;
    Error problem;
    if (!path_is_folder(path) || finding_is_link(path))
        return true;
    if (finding_read(path, &theirs, &problem) != DOCUMENT_READ)
        return report_problem(merge, problem.text, "that finding is left out");
    Path own = path_join(merge->folder, finding_place(&theirs).text);
    if (!finding_read_if_stored(own.text, &ours))
        ours = finding_copy(&theirs);
    finding_join(&ours, &theirs);
    bool written = finding_write(own.text, &ours, merge->error);
    finding_free(&ours);
    finding_free(&theirs);
    return written;
}

static bool take_mark(Merge *merge, const char *path) {
    Error problem;
    json_t *record = mark_file_read(path, &problem);
    bool done = record ? mark_file_write(merge->folder, record, merge->error)
                       : report_problem(merge, problem.text, "that mark is left out");
    json_decref(record);
    return done;
}

static bool take_input(Merge *merge, const char *path) {
    Path folder = shard_corpus_folder(merge->folder, path_name(path_parent(path).text));
    Buffer input = {0};
    Error problem;
    bool done = file_read(path, INPUT_SIZE_MAX, &input, &problem)
                    ? folder_make(folder.text, merge->error) &&
                          corpus_folder_add(folder.text, path_extension(path), buffer_bytes(&input),
                                            merge->error)
                    : report_problem(merge, problem.text, "it is left out");
    buffer_free(&input);
    return done;
}

static bool take_corpus(Merge *merge, const char *path) {
    return !path_is_folder(path) || take_each(merge, path, take_input);
}

static bool take_coverage(Merge *merge, const char *path) {
    json_t *theirs, *ours;
    Error problem;
    if (document_read(path, &theirs, &problem) != DOCUMENT_READ)
        return report_problem(merge, problem.text, "it is left out");
    Path own = path_join(shard_coverage_folder(merge->folder).text, path_name(path));
    if (document_read(own.text, &ours, &problem) == DOCUMENT_READ)
        function_coverage_join(field_object(theirs, "functions"), field_object(ours, "functions"));
    bool written = document_write(own.text, theirs, merge->error);
    json_decref(ours);
    json_decref(theirs);
    return written;
}

static void take_summary(Merge *merge, const char *shard, bool is_unfinished) {
    Path path = shard_summary_path(shard);
    json_t *summary = NULL;
    Error problem;
    if (path_exists(path.text) && document_read(path.text, &summary, &problem) != DOCUMENT_READ)
        report_problem(merge, problem.text, "its figures are left out");
    if (summary && is_unfinished)
        field_set_flag(summary, "interrupted", true);
    merge_collect_summary(merge->summaries, summary);
    json_decref(summary);
}

static bool take_shard(Merge *merge, const char *shard) {
    bool is_unfinished = shard_is_unfinished(shard) || !path_exists(shard_summary_path(shard).text);
    merge->has_unfinished_shard |= is_unfinished;
    if (is_unfinished)
        report_problem(merge,
                       path_format("%s: half-written: its campaign did not finish", shard).text,
                       "what it has is kept");
    take_summary(merge, shard, is_unfinished);
    return take_each(merge, shard_findings_folder(shard).text, take_finding) &&
           take_each(merge, shard_suppressed_folder(shard).text, take_finding) &&
           take_each(merge, shard_marks_folder(shard).text, take_mark) &&
           take_each(merge, shard_corpus_folder(shard, "").text, take_corpus) &&
           take_each(merge, shard_coverage_folder(shard).text, take_coverage);
}

static json_t *write_summary(Merge *merge) {
    if (!aliases_settle(shard_findings_folder(merge->folder).text, merge->error))
        return NULL;
    json_t *summary = merge_make_summary(merge->summaries, merge->folder);
    if (merge->has_unfinished_shard)
        field_set_flag(summary, "interrupted", true);
    json_t *problems = field_array(summary, "problems");
    text_list_sort(&merge->problems);
    for (size_t i = 0; i < merge->problems.count; i++)
        json_array_append_new(problems, document_text(merge->problems.items[i]));
    if (summary_write(summary, merge->folder, merge->error))
        return summary;
    json_decref(summary);
    return NULL;
}

static json_t *merge_readable(Merge *merge, const TextList *shards) {
    Shard own;
    if (!shard_open(&own, merge->folder, merge->error))
        return NULL;
    TextList damaged_inputs = {0};
    bool done = damaged_findings_move(&own, &damaged_inputs, merge->error);
    text_list_free(&damaged_inputs);
    take_summary(merge, merge->folder, false);
    for (size_t i = 0; done && i < shards->count; i++)
        done = path_is_same(shards->items[i], merge->folder) || take_shard(merge, shards->items[i]);
    json_t *summary = done ? write_summary(merge) : NULL;
    shard_close(&own, summary != NULL);
    return summary;
}

json_t *merge_shards(const char *folder, const TextList *shards, Error *error) {
    Merge merge = {.folder = folder, .summaries = json_object(), .error = error};
    TextList readable = {0};
    for (size_t i = 0; i < shards->count; i++) {
        if (shard_exists(shards->items[i], error) && shard_is_readable(shards->items[i], error))
            text_list_add(&readable, shards->items[i]);
        else
            report_problem(&merge, error->text, "that shard is left out");
    }
    fail(error, "none of the shards could be read");
    json_t *summary = readable.count ? merge_readable(&merge, &readable) : NULL;
    text_list_free(&readable);
    text_list_free(&merge.problems);
    json_decref(merge.summaries);
    return summary;
}
