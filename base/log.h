// Messages for the user that are not a command's result. Each is one line on standard error, which
// on a terminal replaces a live status line.
#pragma once

typedef enum { LOG_NOTICES, LOG_VERBOSE } LogLevel;

// For this process, and those that it forks from now on.
void log_set_level(LogLevel level);

void notice(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Only at LOG_VERBOSE: why something failed that the command can do without.
void log_verbose(const char *format, ...) __attribute__((format(printf, 1, 2)));
