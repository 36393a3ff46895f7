// What the tests of this folder share.
#pragma once

#include "engine/mutators.h"
#include "harness/observe/stock.h"
#include "tests/support/tools.h"

// One build of a target, opened with its mutators.
typedef struct {
    Subject subject;
    Observer *observer;
    Mutator *mutator;
} Bench;

Bench bench_open(const char *name);
void bench_close(Bench *bench);

// The shipped seeds that the build's verifier accepts.
TextList bench_valid_seeds(Bench *bench);
// A file of corpus/regression/cases. The caller frees it.
Buffer load_case(const char *name);
// The stock tools show the run's first fault, or else its verdict.
void expect_stock_agrees(const Bench *bench, const RunResult *result, Bytes input);
