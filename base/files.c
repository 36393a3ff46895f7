#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char UNFINISHED_PREFIX[] = ".unfinished-";

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length >= PATH_MAX)
        memset(path.text + PATH_MAX - NAME_MAX - 2, '_', NAME_MAX + 1);
    return path;
}

Path path_join(const char *folder, const char *name) {
    return path_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Path path_parent(const char *path) {
    int length = (int)(path_name(path) - path);
    return length ? path_format("%.*s", length > 1 ? length - 1 : 1, path) : path_format(".");
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

Path path_unfinished(const char *path) {
    return path_format("%s/%s%d", path_parent(path).text, UNFINISHED_PREFIX, getpid());
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same(const char *left, const char *right) {
    struct stat a, b;
    return stat(left, &a) == 0 && stat(right, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool read_all(int file, const char *path, size_t limit, Buffer *contents, Error *error) {
    struct stat status;
    bool too_large = fstat(file, &status) == 0 && (size_t)status.st_size > limit;
    buffer_resize(contents, 0);
    while (!too_large) {
        uint8_t chunk[1 << 16];
        ssize_t size = read(file, chunk, sizeof chunk);
        if (size == 0)
            return true;
        if (size < 0 && errno != EINTR)
            return fail_system(error, "read", path);
        if (size > 0)
            buffer_append(contents, chunk, (size_t)size);
        too_large = contents->size > limit;
    }
    return fail(error, "%s: larger than the limit of %zu MiB", path, limit >> 20);
}

bool file_read(const char *path, size_t limit, Buffer *contents, Error *error) {
    if (text_equal(path, "-"))
        return read_all(STDIN_FILENO, "standard input", limit, contents, error);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_system(error, "open", path);
    bool done = read_all(file, path, limit, contents, error);
    close(file);
    return done;
}

static bool write_all(int file, Bytes contents) {
    while (contents.size) {
        ssize_t size = write(file, contents.data, contents.size);
        if (size < 0 && errno != EINTR)
            return false;
        if (size > 0)
            contents = (Bytes){contents.data + size, contents.size - (size_t)size};
    }
    return true;
}

static bool write_by_rename(const char *path, Bytes contents, bool durably, Error *error) {
    // Renaming over /dev/stdout or a pipe would replace it.
    struct stat status;
    bool in_place = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    in_place = in_place || (lstat(path, &status) == 0 && S_ISLNK(status.st_mode));
    Path draft = in_place ? path_format("%s", path) : path_unfinished(path);
    int file = open(draft.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0)
        return fail_system(error, "write", path);
    bool done = write_all(file, contents) &&
                (in_place || ((!durably || fdatasync(file) == 0) && rename(draft.text, path) == 0));
    if (!done)
        fail_system(error, "write", path);
    if (!done && !in_place)
        unlink(draft.text);
    close(file);
    return done;
}

bool file_write(const char *path, Bytes contents, Error *error) {
    return write_by_rename(path, contents, false, error);
}

bool file_write_durably(const char *path, Bytes contents, Error *error) {
    return write_by_rename(path, contents, true, error);
}

bool folder_make(const char *path, Error *error) {
    if (path_is_folder(path))
        return true;
    Path parent = path_parent(path);
    if (!path_exists(parent.text) && !folder_make(parent.text, error))
        return false;
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)))
        return true;
    return fail_system(error, "make the folder", path);
}

bool folder_make_temporary(Path *path, Error *error) {
    const char *root = getenv("TMPDIR");
    *path = path_join(root && *root ? root : "/tmp", "spvhound-XXXXXX");
    return mkdtemp(path->text) || fail_system(error, "make the folder", path->text);
}

bool folder_list(const char *path, TextList *names, Error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return fail_system(error, "open the folder", path);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            text_list_add(names, entry->d_name);
    closedir(folder);
    text_list_sort(names);
    return true;
}

bool folder_walk(const char *path, TextList *paths, Error *error) {
    Path root = path_format("%s", path);
    FTS *walk = fts_open((char *[]){root.text, NULL}, FTS_LOGICAL, NULL);
    if (!walk)
        return fail_system(error, "open the folder", path);
    bool done = true;
    for (FTSENT *entry; done && (entry = fts_read(walk));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F) {
            text_list_add(paths, entry->fts_path);
        } else if (entry->fts_errno) {
            errno = entry->fts_errno;
            done = fail_system(error, "open", entry->fts_path);
        }
    }
    fts_close(walk);
    text_list_sort(paths);
    return done;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void folder_remove_unfinished(const char *path) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (text_starts_with(entry->d_name, UNFINISHED_PREFIX))
            folder_remove(path_join(path, entry->d_name).text);
    closedir(folder);
}
