#include "campaign/notice.h"

#include "campaign/document.h"

#include <stdarg.h>
#include <unistd.h>

void notice(const char *format, ...) {
    char text[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json_t *printable = document_text(text);
    fflush(stdout);
    fprintf(stderr, "%sspvhound: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "",
            json_string_value(printable));
    json_decref(printable);
}
