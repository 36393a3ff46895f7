// Runs shell commands, with `spvhound` on PATH, in a scratch folder.
//
// The commands can use $CASES, the folder of known faults, and $UNRULY_LIB, the library of
// tests/support/unruly.
#pragma once

#include "campaign/document.h"

#include <criterion/criterion.h>
#include <sys/types.h>

// A suite's .init and .fini. The first puts the program under ASan and UBSan on PATH.
void enter_scratch(void);
void enter_scratch_for_speed(void);
void leave_scratch(void);

// Asserts the exit status, and returns standard output and error, valid until the next call.
const char *run(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
// `command` is one program and its arguments. Its output goes to the file "background.log".
pid_t start(const char *command);
// Waits until the shell command succeeds.
void await(const char *condition);

// The results last as long as the test.
json_t *read_json(const char *path);
json_t *first_of(json_t *object, const char *key);
uint64_t count_of_status(const char *folder, const char *status);
// The folder of the first finding of this kind in the campaign's summary.
Path finding_of_kind(const char *folder, const char *kind);
// The campaign's only finding, as stored.
json_t *only_finding(const char *folder);

void expect_text(const char *text, const char *part);
