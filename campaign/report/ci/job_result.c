#include "campaign/report/ci/job_result.h"

#include "campaign/shard.h"
#include "oracles/fault.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void read_summary(JobResult *result) {
    Error error;
    if (shard_is_unfinished(result->folder))
        text_list_add(&result->problems, "the campaign was cut off, or is still running");
    else if (document_read(shard_summary_path(result->folder).text, &result->summary, &error) !=
             DOCUMENT_READ)
        text_list_add(&result->problems, error.text);
    if (field_flag(result->summary, "interrupted"))
        text_list_add(&result->problems, "the campaign was interrupted");
    size_t index;
    json_t *problem;
    json_array_foreach (json_object_get(result->summary, "problems"), index, problem)
        if (json_is_string(problem))
            text_list_add(&result->problems, json_string_value(problem));
}

bool job_result_read(JobResult *result, const char *folder, const char *source,
                     uint64_t failing_rank, Error *error) {
    *result = (JobResult){.folder = folder, .failing_rank = failing_rank};
    if (!realpath(source, result->source.text))
        return fail(error, "%s: %s", source, strerror(errno));
    if (!path_is_folder(source))
        return fail(error, "%s is no folder", source);
    result->groups = group_list_read(folder);
    read_summary(result);
    return true;
}

void job_result_free(JobResult *result) {
    group_list_free(&result->groups);
    json_decref(result->summary);
    text_list_free(&result->problems);
}

bool group_is_news(const Group *group) {
    return group_fails_job(group, RANK_LOWEST);
}

// A build with -ffile-prefix-map has relative paths already.
Path job_result_source_path(const JobResult *result, const SourceLine *line) {
    const char *root = result->source.text;
    Path given = *line->file == '/' ? path_format("%s", line->file) : path_join(root, line->file);
    Path real;
    const char *path = realpath(given.text, real.text) ? real.text : given.text;
    Path prefix = path_format("%s/", text_equal(root, "/") ? "" : root);
    return path_format("%s",
                       text_starts_with(path, prefix.text) ? path + strlen(prefix.text) : path);
}

const Finding *group_member_with_source(const Group *group) {
    FOR_EACH_MEMBER_OF (member, group)
        if (member->source_lines.count)
            return member;
    return group->leader;
}

const SourceLine *job_result_place(const JobResult *result, const Group *group) {
    const Finding *finding = group_member_with_source(group);
    const SourceLine *lines = finding->source_lines.items;
    for (size_t i = 0; i < finding->source_lines.count; i++)
        if (job_result_source_path(result, &lines[i]).text[0] != '/')
            return &lines[i];
    return finding->source_lines.count ? lines : NULL;
}
