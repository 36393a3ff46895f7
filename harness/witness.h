// A tool that the examiner hears beside its subject. Its worker starts at its first use.
#pragma once

#include "harness/library.h"
#include "harness/runner.h"
#include "spirv/module.h"

// Zero is a witness that is not installed.
typedef struct {
    Subject subject;
    Runner *runner;
    Library *library;
    bool is_broken;
} Witness;

void witness_appoint(Witness *witness, const Subject *subject);
void witness_dismiss(Witness *witness);
// NULL if it is not installed.
const Subject *witness_subject(const Witness *witness);

bool witness_start(Witness *witness, Error *error);
// NULL if it is not installed or cannot start. The outcome is valid until its next run.
const Outcome *witness_run(Witness *witness, const ToolRequest *request, Patience patience);

// The rest is for builds of SPIRV-Tools, and reads their libraries: a name says nothing about age.
bool witness_is_newer(Witness *witness, Witness *other);
// Whether the module names an extension or an instruction set that just one of the two knows.
bool witnesses_differ_in_features(Witness *left, Witness *right, const Module *module);
