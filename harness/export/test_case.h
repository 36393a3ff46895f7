// A fault, with its input in the most readable form that still shows it. A target's TestStyle
// writes it as a test.
#pragma once

#include "harness/observe/observer.h"

typedef struct {
    Observer *observer;
    Settings settings;
    Buffer input;
    // The input as text, with an item for each module of a bundle. Empty if no text shows the
    // fault.
    BufferList texts;
    bool keeps_ids; // assembly shows the fault only under --preserve-numeric-ids
    Fault sought;

    // Of the latest run, which is one of `input` under `settings`.
    const RunResult *result;
    const Observation *observation;
    const Fault *fault;
} TestCase;

// `fault` is one that `input` has shown under `settings`. Free the test case either way.
bool test_case_prepare(TestCase *test, Observer *observer, Bytes input, const Settings *settings,
                       const Fault *fault, Error *error);
void test_case_free(TestCase *test);
// Whether the fault shows under other settings too. This replaces the latest run, so it must
// come last.
bool test_case_shows_under(TestCase *test, const Settings *settings);

// The x of SPIR-V 1.x, for a module that has a text.
unsigned binary_minor_version(Bytes module);
// Without the header's comments. It has new ids. False if no text gives such a module.
bool module_as_text(Bytes module, Buffer *text);

// Appends each line of `text` after `marker`, such as "//".
void append_comment(Buffer *out, const char *marker, const char *text);
// What the fault is, what it takes to see it, and for wrong code the values.
void test_case_describe(const TestCase *test, const char *marker, Buffer *out);
