// Makes a faulty input and its settings smaller and more ordinary. The fault keeps its id, its rank
// can only improve, a valid input stays valid, and a regression stays one.
#pragma once

#include "engine/input_mutator.h"
#include "harness/observe/observer.h"

// Zero is no limit.
typedef struct {
    double deadline; // by clock_now()
    size_t tries;
} ReduceLimit;

typedef struct {
    Fault fault;
    bool is_valid;
    bool is_hang;
} ReduceGoal;

ReduceGoal reduce_goal(const RunResult *run_result, const Fault *fault);

// Returns whether it ran to its end. `input` is left with the smallest form that showed the fault
// in a fresh process.
bool reduce_input(Observer *observer, InputMutator *input_mutator, const ReduceGoal *goal,
                  ReduceLimit limit, Buffer *input);
