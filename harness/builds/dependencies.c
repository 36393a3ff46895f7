#include "harness/builds/dependencies.h"

#include "base/files.h"
#include "base/process.h"

#include <string.h>

enum { LISTING_SECONDS = 10 };

// A line reads "NAME => PATH (ADDRESS)" or "PATH (ADDRESS)".
static void add_listed_path(const char *line, TextList *paths) {
    const char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
    const char *start = arrow ? arrow + strlen(" => ") : line;
    if (address && address > start)
        text_list_add(paths, path_format("%.*s", (int)(address - 1 - start), start).text);
}

bool dependencies_list(const char *file, const char *search_path, TextList *paths, Error *error) {
    TextList command = {0}, lines = {0};
    text_list_split(&command, "/lib64/ld-linux-x86-64.so.2 --list --library-path", " ");
    text_list_add(&command, search_path);
    text_list_add(&command, file);
    ProcessResult result = process_run(&command, &(ProcessLimits){.cpu_seconds = LISTING_SECONDS});
    const char *output = buffer_text(&result.output);
    bool listed = result.exit_code == 0 ||
                  fail(error, "%.*s; link it with -Wl,-rpath,DIR or set LD_LIBRARY_PATH",
                       (int)strcspn(output, "\n"), output);
    text_list_split(&lines, output, "\t\n");
    for (size_t i = 0; listed && i < lines.count; i++)
        add_listed_path(lines.items[i], paths);
    buffer_free(&result.output);
    text_list_free(&lines);
    text_list_free(&command);
    return listed;
}
