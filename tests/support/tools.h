// The real tools, for tests. A helper that cannot do its job fails the test.
#pragma once

#include "harness/observe/observer.h"

// The subject NAME or NAME@VERSION. If it is not installed the test is skipped with the reason,
// or fails when SPVHOUND_REQUIRE_ALL is set, as it is in CI.
Subject require_subject(const char *name);

// With the newest assembler, at the version in the text's header comment. The caller frees it.
Buffer assemble(const char *text);
// With the newest disassembler. The caller frees it.
Buffer disassemble(Bytes module);
// With the newest validator; "" is the default environment. Valid until the next call.
const Outcome *validate(Bytes module, const char *environment);

// Any input file as `repro` would load it. A relative path starts at the checkout.
Buffer load_input(const char *path);
// The paths of the shipped seeds under `folder`, such as "spirv", sorted.
TextList shipped_seeds(const char *folder);

// The run's fault of the best rank. Its kind is "none" if there is no fault.
Fault first_fault(const RunResult *result);
// The first fault in an observation that a test has made up. Zero if there is none.
Fault judge_observation(Observation seen);
