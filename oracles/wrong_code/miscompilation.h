// The evidence of wrong code: an input on which two modules give different results.
#pragma once

#include "oracles/fault.h"
#include "oracles/stock_plan.h"
#include "spirv/interpreter/comparison.h"
#include "spirv/interpreter/interpreter.h"

enum { WRONG_VALUES_MAX = 4 };

// In the words of `spvhound run`.
typedef struct {
    const char *place;
    const char *right;
    const char *wrong;
} WrongValue;

// One way to run a module.
typedef struct {
    EntryPoint entry;
    bool is_first_entry; // then a module with just one entry point may call it anything
    RunOptions options;
} RunRequest;

// It lives in the observation's arena.
struct Miscompilation {
    Bytes original;
    Bytes output; // empty if the subject is a driver, which ran the original itself
    RunRequest request;
    ComparisonResult symptom;
    PortDifference first;                // of the differences
    WrongValue values[WRONG_VALUES_MAX]; // the first few
    size_t value_count;
    // What `spvhound run` prints about the first; "" for a module that does not write there.
    const char *right_line;
    const char *wrong_line;

    // A report shows this text, or without it the lines that differ between the two modules on
    // either side of the guilty step.
    const char *lines;
    Bytes before_culprit;
    Bytes after_culprit;
};

// Both return NULL if there is none.
const PortWrite *write_to(const Invocation *invocation, const Port *port);
const PortWrite *first_exact_write(const Invocation *invocation);

// From the two results of one invocation. NULL unless the specification makes the second one
// wrong. The caller sets the modules.
Miscompilation *miscompilation_create(Arena *arena, const RunRequest *request,
                                      const Invocation *right, const Invocation *wrong);

// Fills in the whole fault. `culprit` is a pass, or "". `operation` is what is computed wrongly.
void miscompilation_describe(const Miscompilation *miscompilation, const char *culprit,
                             const char *operation, Fault *fault);

// `spvhound run` on the input, which shows the right value. Returns the step.
PlannedStep *plan_right_run(StockPlan *plan, const Observation *observation,
                            const Miscompilation *miscompilation);
// The same on the output of the last step, which shows the wrong one.
void plan_wrong_run(StockPlan *plan, const Observation *observation,
                    const Miscompilation *miscompilation);
