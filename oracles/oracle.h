// Oracles: what happened in, faults out. Each is one file, and one row of the table in oracle.c.
#pragma once

#include "oracles/profile.h"
#include "oracles/stock_plan.h"

// The faults of one run.
typedef struct {
    FaultList *faults;
    FaultList *suppressed;
    // The rest is oracle.c's own.
    const Observation *observation;
    const Oracle *oracle;
    const void *evidence;
} Judgement;

struct Oracle {
    const char *name;
    // It is asked after every run, so it must be cheap.
    bool (*applies)(const Observation *observation);
    // Optional. Runs the reference tools, and fills in `evidence_size` zeroed bytes.
    void (*gather)(const Observation *observation, void *evidence);
    size_t evidence_size;
    // Calls judgement_add() for each fault, and leaves running tools to `gather`.
    void (*judge)(const Observation *observation, const void *evidence, Judgement *judgement);
    // Optional. Without it the plan is the subject's own command.
    void (*stock_steps)(const Observation *observation, const Fault *fault, StockPlan *plan);
    // The rank of a fault on doubtful input; NULL for the lowest.
    unsigned (*doubtful_rank)(const Observation *observation);
};

// Takes a fault with its kind, signature, title, detail and rank. It fills in the rest, and applies
// the target's doubts and suppressions. Returns false if one of those suppresses it.
bool judgement_add(Judgement *judgement, Fault *fault);
// Says in the fault's detail that the valid input is doubtful, and ranks the fault down.
void judgement_doubt(const Judgement *judgement, Fault *fault, const char *doubt);

// The stock_steps of a fault that the subject's own command shows, once the input is known to be
// valid.
void stock_steps_on_valid_input(const Observation *observation, const Fault *fault,
                                StockPlan *plan);

// Asks every oracle, and replaces both lists.
void oracles_judge(const Observation *observation, FaultList *faults, FaultList *suppressed);
// Why no front end would write this valid input; NULL if one might.
const char *oracles_doubt(const Observation *observation);
// For one of the run's faults, or with NULL for the tool's verdict.
StockPlan oracles_stock_plan(const Observation *observation, const Fault *fault);
