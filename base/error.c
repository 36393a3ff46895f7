#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(Error *error, const char *format, ...) {
    Error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    *error = formatted;
    return false;
}

bool fail_system(Error *error, const char *action, const char *path) {
    return fail(error, "%s: cannot %s: %s", path, action, strerror(errno));
}
