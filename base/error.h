// A failure's explanation, passed up to whoever can show it.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[2048];
} Error;

// Always returns false, so that a function can `return fail(...)`. The arguments may include
// error->text itself, to add context.
bool fail(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Reports errno as "PATH: cannot ACTION: cause".
bool fail_system(Error *error, const char *action, const char *path);
