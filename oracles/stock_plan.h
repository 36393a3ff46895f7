// The steps that show a fault with the stock tools. The harness turns them into commands.
#pragma once

#include "oracles/observation.h"

typedef struct {
    const ReferenceTool *tool; // NULL for the subject
    const Outcome *outcome;    // what the step is to show
    const char *environment;
    const char *flags;
    bool reads_output;       // that of the last step that wrote one, in place of the input
    bool output_must_differ; // from the input, after the module's header
    const char *remark;      // what a reader should see, or NULL
    // If set, the step is `spvhound run` with this --input, and has no tool, outcome or settings.
    const char *interpreter_input;
    const char *expected_text; // in what that prints
} PlannedStep;

enum { PLANNED_STEPS_MAX = 6 };

typedef struct {
    PlannedStep steps[PLANNED_STEPS_MAX];
    size_t count;
} StockPlan;

PlannedStep *plan_step(StockPlan *plan, PlannedStep step);
// The subject on the input, as it ran.
PlannedStep *plan_subject(StockPlan *plan, const Observation *observation);
// The same, as far as it takes to write the output, which a later stage may have failed on.
PlannedStep *plan_writing(StockPlan *plan, const Observation *observation);
// A validator's verdict. `step.tool` may be NULL if the subject is one.
void plan_validation(StockPlan *plan, const Observation *observation, PlannedStep step);
// The verdict of a subject that is a validator, and then that of `other` on the same input, unless
// it is NULL.
void plan_verdicts(StockPlan *plan, const Observation *observation, const ReferenceTool *other,
                   const Outcome *other_outcome);
// A fault on valid input starts by showing that it is valid. This adds nothing for LLVM IR and
// MLIR, whose tools verify their input themselves.
void plan_input_validation(StockPlan *plan, const Observation *observation);
