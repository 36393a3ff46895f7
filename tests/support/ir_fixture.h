// What the tests of the LLVM IR and MLIR targets and mutators share.
#pragma once

#include "engine/mutators.h"
#include "harness/observe/stock.h"
#include "tests/support/tools.h"

// One build of a target, opened with its mutators.
typedef struct {
    Subject subject;
    Observer *observer;
    Mutator *mutator;
} IrFixture;

IrFixture ir_fixture_open(const char *name);
void ir_fixture_close(IrFixture *fixture);

// The shipped seeds that the build's verifier accepts.
TextList ir_fixture_valid_seeds(IrFixture *fixture);
// A file of corpus/regression/cases. The caller frees it.
Buffer load_case(const char *name);
// The stock tools show the run's first fault, or else its verdict.
void expect_stock_agrees(const IrFixture *fixture, const RunResult *result, Bytes input);
