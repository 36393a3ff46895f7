#include "harness/builds/user_adapter.h"

#include "base/memory.h"
#include "base/process.h"
#include "harness/coverage/library.h"

#include <stdlib.h>
#include <string.h>

enum { ADAPTER_CODE_MAX = 32 << 10, LISTING_SECONDS = 10 };

static bool is_runtime(const char *name) {
    static const char *const prefixes[] = {
        "linux-vdso.", "ld-linux",  "libc.",     "libm.",       "libdl.", "librt.",
        "libpthread.", "libresolv", "libgcc_",   "libstdc+",    "libc++", "libunwind.",
        "libatomic.",  "libasan.",  "libubsan.", "libclang_rt."};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(name, prefixes[i]))
            return true;
    return false;
}

// The loader's own search, which runs none of the libraries' code. Its lines are in link order, and
// read "NAME => PATH (ADDRESS)" or "PATH (ADDRESS)".
static bool list_dependencies(const Build *build, TextList *lines, Error *error) {
    TextList command = {0};
    text_list_split(&command, "/lib64/ld-linux-x86-64.so.2 --list --library-path", " ");
    text_list_add(&command, build_search_path(build).text);
    text_list_add(&command, build->library);
    ProcessResult result = process_run(&command, &(ProcessLimits){.cpu_seconds = LISTING_SECONDS});
    const char *output = buffer_text(&result.output);
    text_list_split(lines, output, "\t\n");
    bool listed = result.exit_code == 0 ||
                  fail(error, "%.*s; link it with -Wl,-rpath,DIR or set LD_LIBRARY_PATH",
                       (int)strcspn(output, "\n"), output);
    buffer_free(&result.output);
    text_list_free(&command);
    return listed;
}

// Empty if the line names no file.
static Path listed_path(const char *line) {
    const char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
    const char *start = arrow ? arrow + strlen(" => ") : line;
    return address && address > start ? path_format("%.*s", (int)(address - 1 - start), start)
                                      : (Path){""};
}

bool adapter_look_through(Build *build, Error *error) {
    Library *library = library_open(build->library, error);
    if (!library)
        return false;
    uint64_t address;
    bool is_thin = library_section(library, ".text", &address).size <= ADAPTER_CODE_MAX;
    library_close(library);
    TextList lines = {0};
    bool listed = !is_thin || list_dependencies(build, &lines, error);
    for (size_t i = 0; listed && i < lines.count && !build->adapter[0]; i++) {
        Path path = listed_path(lines.items[i]), real;
        if (is_runtime(path_name(path.text)) || !realpath(path.text, real.text))
            continue;
        TEXT_COPY(build->adapter, build->library);
        TEXT_COPY(build->library, real.text);
    }
    text_list_free(&lines);
    return listed;
}
