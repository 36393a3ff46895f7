// Fuzzes one subject in this process: mutate, examine, and keep what reaches new code.
#pragma once

#include "engine/progress.h"
#include "harness/observe/observer.h"

typedef struct {
    uint64_t seed;
    uint64_t runs_max;   // of all the subject's jobs together
    bool no_feedback;    // no mutant becomes a parent
    bool byte_mutations; // libFuzzer's own in place of ours
} EngineOptions;

// The campaign, as the engine sees it.
typedef struct {
    void *context;
    // Before each mutant. It may offer inputs, wait, or end the process, and must end it once
    // `is_done` is set.
    void (*tick)(void *context, bool is_done);
    // An input reached code that no job had reached.
    void (*keep)(void *context, Bytes input);
    // A quick run showed faults, suppressed or not. Returns whether that made a new finding.
    // `origin` is the name of the mutation, "seed" or "trimming".
    bool (*fault)(void *context, Bytes input, const RunResult *run_result, const char *origin);
} EngineHost;

typedef struct Engine Engine;

// There is no closing: an engine lasts as long as its process.
Engine *engine_open(const Subject *subject, const EngineOptions *options, EngineHost host,
                    Progress *progress, Error *error);
Coverage *engine_coverage(const Engine *engine);

typedef enum { OFFER_KEPT, OFFER_USELESS, OFFER_POSTPONED } OfferResult;
// Runs a seed or a stored input, and keeps it whole if it adds something. With `only_if_valid`, an
// invalid one that would add something is postponed, to give valid inputs the first claim.
OfferResult engine_offer(Engine *engine, Bytes input, bool only_if_valid);

_Noreturn void engine_run(Engine *engine);
