#include "harness/builds/user_adapter.h"

#include "base/memory.h"
#include "harness/builds/dependencies.h"
#include "harness/coverage/library.h"

#include <stdlib.h>

enum { ADAPTER_CODE_MAX = 32 << 10 };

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

bool adapter_look_through(Build *build, Error *error) {
    Library *library = library_open(build->library, error);
    if (!library)
        return false;
    uint64_t address;
    bool is_thin = library_section(library, ".text", &address).size <= ADAPTER_CODE_MAX;
    library_close(library);
    TextList paths = {0};
    bool listed =
        !is_thin || dependencies_list(build->library, build_search_path(build).text, &paths, error);
    for (size_t i = 0; i < paths.count && !build->adapter[0]; i++) {
        Path real;
        if (is_runtime(path_name(paths.items[i])) || !realpath(paths.items[i], real.text))
            continue;
        TEXT_COPY(build->adapter, build->library);
        TEXT_COPY(build->library, real.text);
    }
    text_list_free(&paths);
    return listed;
}
