// What the files of the engine share: engine.c is the loop, mutate.c makes its mutants, execute.c
// runs an input, and trim.c trims it for the corpus.
#pragma once

#include "engine/aiming.h"
#include "engine/engine.h"
#include "engine/input_mutator.h"
#include "mutators/schedule.h"

// They follow the mutator's list. The first changes the settings or the bytes alone.
enum { OWN_MUTATION_PLAIN, OWN_MUTATION_BOUNDARY, OWN_MUTATION_COUNT };

typedef struct {
    size_t mutation;    // past the mutator's list: one of the engine's own
    CorpusEntry *entry; // that it descends from, or NULL
} MutantOrigin;

// The mutant that is being run, or was run last.
typedef struct {
    Buffer bytes;
    Buffer parent;
    Buffer draft;             // a mutation that fails must leave `bytes` as libFuzzer has them
    CorpusEntry *stack_entry; // the first parent of this stack of mutations, or NULL
    uint64_t failed_offer;    // the hash of an input that got no mutant, and so is offered again
    MutantOrigin origin;
    bool is_valid;
    bool is_parent_valid;
    bool is_aimed; // the stack's first parent was picked for that
    bool crashed;
} CurrentMutant;

// Mutants of one parent that go to the tool together. The current is the last of them.
typedef struct {
    Buffer mutants[BATCH_MAX];
    MutantOrigin origins[BATCH_MAX];
    size_t count;
    double seconds_each;
} Batch;

struct Engine {
    const Target *target;
    EngineOptions options;
    EngineHost host;
    Progress *progress;
    Observer *observer;
    Feedback feedback;
    InputMutator *input_mutator;
    Schedule *schedule;
    Aiming *aiming; // NULL without an aim
    Random random;

    Corpus corpus;
    size_t picks_since_update; // of the energies
    size_t exported_count;     // the entries that libFuzzer has a copy of
    bool is_exporting;         // libFuzzer's current input is such a copy, not a mutant
    CurrentMutant current;
    Batch batch;
    BufferList pending; // candidates of trimming that showed other fresh features
    uint64_t mutant_runs;
    uint64_t trim_runs;
    uint64_t arrivals_kept;
    double tool_seconds;
    KeyMap faults_seen;
    KeyMap crash_counts; // per feature: how often it was fresh in a run that crashed
    OpcodeSet opcodes;
};

// What one run came to.
typedef struct {
    const RunResult *run_result;
    Features fresh; // valid until the next run; empty after a crash
    double seconds;
    bool is_valid;
    bool crashed;
    bool has_new_fault; // new to this job
    bool is_new_finding;
} Execution;

// Runs an input, and hands its faults to the host.
Execution engine_execute(Engine *engine, Bytes input, const char *origin);
// Runs an input that was gated under the target's loading flags, for its faults alone.
void engine_execute_loader(Engine *engine, Bytes input, const char *origin);
// Runs the batch ahead, which makes engine_execute() of its mutants cheap.
void engine_prepare_batch(Engine *engine);
// Tells the mutator what became of an input. Returns whether it wants the input in the corpus.
bool engine_inform_mutator(Engine *engine, Bytes input, const Execution *execution,
                           MutationFeedback feedback);

// Fills in the batch and the current. False if none of the mutations that it drew applies.
bool engine_mutate(Engine *engine, Bytes offered, Bytes donor);

// `execution` is the input's run, which must be the latest.
void engine_keep_whole(Engine *engine, Bytes input, const Execution *execution, bool is_wanted);
void engine_keep_trimmed(Engine *engine, Bytes input, const Execution *execution);
// Adds a copy of a promising entry that keeps only its rare features, if there is time for that.
// `entry` may be NULL.
void engine_trim_parent(Engine *engine, CorpusEntry *entry);
// Keeps an input for the goal that it has reached, if that is wanted. Its run need not be the
// latest.
void engine_keep_arrival(Engine *engine, Bytes input, Arrival arrival);
// Runs the pending candidates, and keeps those whose features are still fresh.
void engine_keep_pending(Engine *engine);
