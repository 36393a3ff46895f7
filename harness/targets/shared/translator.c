#include "harness/targets/shared/translator.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

unsigned translator_release(const char *library) {
    static const char mark[] = ".so.";
    Path real;
    const char *suffix =
        strstr(path_name(realpath(library, real.text) ? real.text : library), mark);
    return suffix ? (unsigned)strtoul(suffix + strlen(mark), NULL, 10) : 0;
}
