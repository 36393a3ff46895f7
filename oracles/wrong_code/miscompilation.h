// The evidence of wrong code: an input on which two modules give different results.
#pragma once

#include "oracles/stock_plan.h"

enum { WRONG_VALUES_MAX = 4 };

// In the words of `spvhound run`.
typedef struct {
    const char *place;
    const char *right;
    const char *wrong;
} WrongValue;

// It lives in the observation's arena.
typedef struct Miscompilation Miscompilation;
struct Miscompilation {
    Bytes original;
    Bytes output; // empty if the subject is a driver, which ran the original itself
    Words input;
    WrongValue values[WRONG_VALUES_MAX]; // the first few
    size_t value_count;

    // A report shows this text, or without it the lines that differ between the two modules on
    // either side of the guilty step.
    const char *lines;
    Bytes before_culprit;
    Bytes after_culprit;
};

// As `spvhound run --input` takes it.
const char *miscompilation_input_text(const Miscompilation *miscompilation, Arena *arena);

// `spvhound run` on the input, which shows the right value. Returns the step.
PlannedStep *plan_right_run(StockPlan *plan, const Observation *observation,
                            const Miscompilation *miscompilation);
// The same on the output of the last step, which shows the wrong one.
void plan_wrong_run(StockPlan *plan, const Observation *observation,
                    const Miscompilation *miscompilation);
