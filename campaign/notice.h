// Messages for the user that are not a command's result.
#pragma once

// One line on standard error. On a terminal it replaces a live status line.
void notice(const char *format, ...) __attribute__((format(printf, 1, 2)));
