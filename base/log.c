#include "base/log.h"

#include "base/printable.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static LogLevel current_level;

void log_set_level(LogLevel level) {
    current_level = level;
}

__attribute__((format(printf, 1, 0))) static void write_line(const char *format,
                                                             va_list arguments) {
    char text[2 * PATH_MAX];
    vsnprintf(text, sizeof text, format, arguments);
    Buffer printable = {0};
    buffer_append_printable(&printable, text);
    fflush(stdout);
    fprintf(stderr, "%sspvhound: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "",
            buffer_text(&printable));
    buffer_free(&printable);
}

void notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
}

void log_verbose(const char *format, ...) {
    if (current_level < LOG_VERBOSE)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
}
