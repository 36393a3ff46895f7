// Child processes. None outlives its parent, and none leaves a core file.
#pragma once

#include "base/buffer.h"
#include "base/text.h"

#include <sys/types.h>

// Like fork(), but the child is killed when this process ends.
pid_t process_fork(void);
// Waits for the child, and returns its wait status.
int process_wait(pid_t child);
// The CPU time of a process and of all that it has started.
double process_tree_seconds(pid_t process);

typedef struct {
    const char *folder;   // the working folder; NULL for this one
    unsigned cpu_seconds; // it is killed after these, or after ten times as long on the clock
    size_t address_space; // in bytes; 0 for no limit
} ProcessLimits;

typedef struct {
    int exit_code; // -1 if a signal ended it; 127 if it could not start
    int signal;
    bool timed_out;
    Buffer output; // the start of standard output and error; the caller frees it
} ProcessResult;

// Runs an argument list, with no shell.
ProcessResult process_run(const TextList *command, const ProcessLimits *limits);

// Appends `word` so that a POSIX shell reads it back as one word.
void shell_quote(Buffer *line, const char *word);
void shell_quote_all(Buffer *line, const TextList *words);
