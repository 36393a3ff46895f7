// Puts what a run saw into a finding, and finds the finding again in a later run.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/observe/stock.h"

// One word for the result: the fault's kind, or else the tool's verdict.
const char *evidence_result(const RunResult *run_result, const Fault *fault);
// Whether the word is a crash's, as opposed to another verdict or an oracle's judgement.
bool evidence_is_crash(const char *result);
// Whether the run ended at a limit, which takes seconds to reach in a fresh process.
bool evidence_is_slow(const RunResult *run_result);

// Sets the subject, its library and the validator.
void evidence_describe_tools(Finding *finding, const Subject *subject, const RunResult *run_result);
// Sets what the oracle says of the fault, such as its rank.
void evidence_describe_fault(Finding *finding, const Fault *fault);
// Sets what the baseline, if the run has asked one, says of this fault.
void evidence_describe_baseline(Finding *finding, const Subject *subject,
                                const RunResult *run_result, const Fault *fault);
// Sets all those, the settings, the verdict, the stack and the output, and the fault if there is
// one. That may be one of the run's suppressed faults.
void evidence_describe(Finding *finding, const Subject *subject, const RunResult *run_result,
                       const Fault *fault);
// Sets the stock commands for a file of that name, as yet unchecked.
void evidence_add_stock(Finding *finding, const Subject *subject, const RunResult *run_result,
                        const Fault *fault, const char *file, bool with_folders);
// Sets the form of the stock commands that runs on this machine, whatever its PATH is.
void evidence_locate_stock(Finding *finding, const Subject *subject, const RunResult *run_result,
                           const Fault *fault);
// Makes the run's input the finding's, and describes the fault anew.
void evidence_take(Finding *finding, const Subject *subject, const RunResult *run_result,
                   const Fault *fault);
bool evidence_stock_is(const Finding *finding, StockResult result);

// The fault with this id, or else one of this kind. NULL if there is neither.
const Fault *evidence_similar_fault(const FaultList *faults, const char *id, const char *kind);
// The finding's fault in a run of its input, or NULL. Its id differs if the tool does as it did,
// and the oracles have been revised since.
const Fault *evidence_fault_in(const Finding *finding, const Subject *subject,
                               const RunResult *run_result);
