#include "campaign/shard.h"

#include "base/hash.h"
#include "campaign/document.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// The lock file is one byte long from a writer's start to its clean end.
static const char LOCK_NAME[] = ".lock";

Path shard_summary_path(const char *folder) {
    return path_join(folder, "summary.json");
}

Path shard_report_path(const char *folder) {
    return path_join(folder, "report.html");
}

Path shard_findings_folder(const char *folder) {
    return path_join(folder, SHARD_FINDINGS);
}

Path shard_suppressed_folder(const char *folder) {
    return path_join(folder, SHARD_SUPPRESSED);
}

Path shard_marks_folder(const char *folder) {
    return path_join(folder, "marks");
}

Path shard_corpus_folder(const char *folder, const char *target) {
    return path_join(path_join(folder, "corpus").text, target);
}

Path shard_coverage_folder(const char *folder) {
    return path_join(folder, "coverage");
}

Path shard_coverage_path(const char *folder, const char *target, const char *build) {
    return path_format("%s/%s@%s.json", shard_coverage_folder(folder).text, target, build);
}

bool shard_exists(const char *folder, Error *error) {
    if (!path_is_folder(folder))
        return fail(error, "%s: %s", folder,
                    path_exists(folder) ? "not a folder" : "no such folder");
    return path_is_folder(shard_findings_folder(folder).text) ||
           path_is_folder(shard_corpus_folder(folder, "").text) ||
           path_exists(shard_summary_path(folder).text) ||
           fail(error, "%s: not a campaign folder: it has no findings, corpus or summary", folder);
}

bool shard_is_unfinished(const char *folder) {
    struct stat status;
    return stat(path_join(folder, LOCK_NAME).text, &status) == 0 && status.st_size > 0;
}

static bool is_too_new(const char *path, Error *error) {
    json_t *document;
    DocumentResult result =
        document_read_fields(path, &(TextList){(char *[]){"format"}, 1, 0}, &document, error);
    json_decref(document);
    return result == DOCUMENT_TOO_NEW;
}

// `name` is the file inside each entry of the folder, or "" for the entries themselves.
static bool has_too_new(const char *folder, const char *name, Error *error) {
    TextList entries = {0};
    folder_list(folder, &entries, error);
    bool found = false;
    for (size_t i = 0; !found && i < entries.count; i++)
        found = is_too_new(path_format("%s/%s%s", folder, entries.items[i], name).text, error);
    text_list_free(&entries);
    return found;
}

static bool take_lock(Shard *shard, Error *error) {
    const char *root = shard->root.text;
    shard->lock = open(path_join(root, LOCK_NAME).text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (shard->lock < 0)
        return fail_system(error, "write in the folder", root);
    // This kind of lock is the process's own, so it goes at once if the process is killed.
    if (fcntl(shard->lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
        if (errno == EAGAIN || errno == EACCES)
            return fail(error, "%s: another spvhound is writing to this folder", root);
        return fail_system(error, "lock the folder", root);
    }
    shard->was_unfinished = shard_is_unfinished(root);
    return ftruncate(shard->lock, 1) == 0 || fail_system(error, "write in the folder", root);
}

static void name_shard(Shard *shard) {
    char host[HOST_NAME_MAX + 1] = "";
    Path real = shard->root;
    gethostname(host, sizeof host - 1);
    Path place = path_format("%s:%s", host, realpath(shard->root.text, real.text) ? real.text : "");
    TEXT_FORMAT(shard->id, "%016" PRIx64, hash_bytes(bytes_of_text(place.text)));
}

static void remove_unfinished(const char *folder, int depth) {
    folder_remove_unfinished(folder);
    TextList names = {0};
    Error ignored; // files are tried as folders too
    if (depth > 0)
        folder_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        remove_unfinished(path_join(folder, names.items[i]).text, depth - 1);
    text_list_free(&names);
}

bool shard_is_readable(const char *folder, Error *error) {
    return !is_too_new(shard_summary_path(folder).text, error) &&
           !has_too_new(shard_findings_folder(folder).text, "/finding.json", error) &&
           !has_too_new(shard_suppressed_folder(folder).text, "/finding.json", error) &&
           !has_too_new(shard_marks_folder(folder).text, "", error) &&
           !has_too_new(shard_coverage_folder(folder).text, "", error);
}

bool shard_open(Shard *shard, const char *folder, Error *error) {
    *shard = (Shard){.root = path_format("%s", folder), .lock = -1};
    if (!shard_is_readable(folder, error))
        return false;
    if (!folder_make(folder, error) || !take_lock(shard, error) ||
        !folder_make(shard_findings_folder(folder).text, error) ||
        !folder_make(shard_coverage_folder(folder).text, error) ||
        !folder_make(shard_corpus_folder(folder, "").text, error)) {
        shard_close(shard, false);
        return false;
    }
    name_shard(shard);
    if (shard->was_unfinished)
        remove_unfinished(folder, 2);
    return true;
}

void shard_close(Shard *shard, bool finished) {
    if (shard->lock < 0)
        return;
    // If this fails the shard reads as half-written, which loses nothing.
    while (finished && ftruncate(shard->lock, 0) != 0 && errno == EINTR)
        ;
    close(shard->lock);
    shard->lock = -1;
}

int shard_begin_change(const Shard *shard) {
    int folder = open(shard_findings_folder(shard->root.text).text, O_RDONLY | O_CLOEXEC);
    while (folder >= 0 && flock(folder, LOCK_EX) != 0 && errno == EINTR)
        ;
    return folder;
}

void shard_end_change(int change) {
    if (change < 0)
        return;
    // A worker that was forked meanwhile may still hold a copy of the descriptor.
    flock(change, LOCK_UN);
    close(change);
}
