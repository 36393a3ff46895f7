// A tool that the observer hears beside its subject. Its worker starts at its first use.
#pragma once

#include "base/key_map.h"
#include "harness/coverage/library.h"
#include "harness/exec/runner.h"
#include "spirv/module.h"

// Zero is a witness that is not installed.
typedef struct {
    Subject subject;
    Runner *runner;
    Library *library;
    KeyMap wordings; // the answers of witness_dropped_wording()
    bool is_broken;
} Witness;

void witness_appoint(Witness *witness, const Subject *subject);
void witness_dismiss(Witness *witness);
// NULL if it is not installed.
const Subject *witness_subject(const Witness *witness);

bool witness_start(Witness *witness, Error *error);
// NULL if it is not installed or cannot start. The outcome is valid until its next run.
const Outcome *witness_run(Witness *witness, const ToolRequest *request, RunMode mode);

// The rest is for builds of SPIRV-Tools, and reads their libraries: a name says nothing about age.
bool witness_is_newer(Witness *witness, Witness *other);
// Whether the module names an extension or an instruction set that just one of the two knows.
bool witnesses_differ_in_features(Witness *left, Witness *right, const Module *module);
// Whether the words in which `older` gave this message are gone from the witness's library.
bool witness_dropped_wording(Witness *witness, Witness *older, const char *message);
