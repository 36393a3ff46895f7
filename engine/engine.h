// Fuzzes one subject: mutates, runs, and keeps the inputs that show new features.
#pragma once

#include "engine/aim.h"
#include "engine/corpus.h"
#include "engine/feedback/feedback.h"
#include "engine/libfuzzer.h"

typedef struct {
    uint64_t seed;
    uint64_t runs_max;                    // of all the subject's jobs together
    bool no_feedback;                     // no mutant becomes a parent
    bool byte_mutations;                  // libFuzzer's own in place of ours
    const FeedbackSource *const *sources; // NULL for FEEDBACK_SOURCES
    const Aim *aim;                       // or NULL
} EngineOptions;

// The campaign, as the engine sees it.
typedef struct {
    void *context;
    // Before each mutant. It may offer inputs, wait, or end the process, and must end it once
    // `is_done` is set.
    void (*tick)(void *context, bool is_done);
    // An input showed a feature that no job had seen, or the mutator asked for it.
    void (*keep)(void *context, Bytes input);
    // A quick run had faults, suppressed or not, or a problem. Returns whether that made a new
    // finding. `origin` is the name of the mutation, "seed" or "trimming".
    bool (*fault)(void *context, Bytes input, const RunResult *run_result, const char *origin);
} EngineHost;

typedef struct Engine Engine;

// An engine has its own workers, and shares only `progress` with others.
Engine *engine_open(const Subject *subject, const EngineOptions *options, EngineHost host,
                    Progress *progress, Error *error);
void engine_close(Engine *engine);
Coverage *engine_coverage(const Engine *engine);
const Corpus *engine_corpus(const Engine *engine);

typedef enum { OFFER_KEPT, OFFER_USELESS, OFFER_POSTPONED } OfferResult;
// Runs a seed or a stored input, and keeps it whole if it adds something. With `only_if_valid`, an
// invalid one that would add something is postponed, so that a valid input can show it first.
OfferResult engine_offer(Engine *engine, Bytes input, bool only_if_valid);

// The two halves of one step, for whatever drives the loop.
FuzzHooks engine_hooks(Engine *engine);
// Lets libFuzzer drive them, which it does once in a process.
_Noreturn void engine_run(Engine *engine);
