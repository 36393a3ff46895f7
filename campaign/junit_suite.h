// A JUnit XML file with one suite. All that it is given stays text.
#pragma once

#include "base/files.h"

typedef enum {
    JUNIT_PASSED,
    JUNIT_FAILURE,
    JUNIT_ERROR,
    JUNIT_SKIPPED,
    JUNIT_OUTCOME_COUNT
} JunitOutcome;

typedef struct {
    const char *class_name;
    const char *name;
    double seconds;
    JunitOutcome outcome;
    const char *message;
    const char *file; // optional, with its line
    uint64_t line;
    const char *details; // optional, of a failure or an error
} JunitCase;

// Zero is empty.
typedef struct {
    Buffer cases;
    size_t count;
    size_t outcome_counts[JUNIT_OUTCOME_COUNT];
    double seconds;
} JunitSuite;

void junit_suite_add(JunitSuite *suite, JunitCase test);
// Frees the suite.
bool junit_suite_write(JunitSuite *suite, const char *name, const char *path, Error *error);
