// Runs inputs in one build of one tool, in a process of its own, and survives whatever it does.
#pragma once

#include "harness/builds/catalog.h"
#include "harness/coverage/coverage.h"

// The largest input, and the largest output, of any run.
enum { INPUT_SIZE_MAX = 64 << 20 };

// What a run gets before it counts as a hang or a memory blow-up. Large inputs get more.
enum { FULL_LIMIT_SECONDS = 5 };
#define FULL_MEMORY_LIMIT ((size_t)3 << 30)

typedef enum {
    RUN_QUICK, // short limits, and a worker that is reused: for fuzzing
    RUN_FULL,  // long limits, and a fresh process: for a verdict that can be reported
} RunMode;

enum { BATCH_MAX = 12 };

typedef struct Runner Runner;

Runner *runner_open(const Subject *subject, bool with_coverage, Error *error);
void runner_close(Runner *runner);

// The request's settings may be NULL. The outcome is valid until the next run.
const Outcome *runner_run(Runner *runner, const ToolRequest *request, RunMode mode);

// Runs up to BATCH_MAX inputs in one exchange with the worker, as switching processes costs a
// quick tool a fifth of its time. A quick run of one of them is then answered at once, unless it
// was large, reached new code, had output or did not return: only those run a second time.
void runner_run_batch(Runner *runner, const ToolRequest *requests, size_t count);

// NULL if the runner was opened without it.
Coverage *runner_coverage(Runner *runner);
// The time spent inside the tool's adapter so far.
double runner_tool_seconds(const Runner *runner);
