// What the files of the engine share: engine.c runs the loop, engine_mutate.c makes its mutants,
// and engine_keep.c trims and keeps them.
#pragma once

#include "engine/corpus.h"
#include "engine/engine.h"
#include "engine/input_mutator.h"
#include "mutators/schedule.h"

typedef struct {
    uint32_t *items;
    size_t count;
    size_t capacity;
} FeatureList;

// The mutant that is being run, or was run last.
typedef struct {
    Buffer bytes;
    Buffer parent;
    Buffer draft;    // a mutation that fails must leave `bytes` as libFuzzer has them
    size_t mutation; // past the mutator's list: settings or bytes alone changed
    bool is_valid;
    bool is_parent_valid;
    bool crashed;
} CurrentMutant;

// Mutants of one parent that go to the tool together. The current is the last of them.
typedef struct {
    Buffer mutants[BATCH_MAX];
    size_t mutations[BATCH_MAX];
    size_t count;
} Batch;

struct Engine {
    const Target *target;
    EngineOptions options;
    EngineHost host;
    Progress *progress;
    Observer *observer;
    Coverage *coverage;
    InputMutator *input_mutator;
    Schedule *schedule;
    Random random;

    Corpus parents;
    CurrentMutant current;
    Batch batch;
    bool is_introducing; // libFuzzer's current input is a parent on its way in, not a mutant
    BufferList leads;    // inputs that reached other new code while one was being trimmed
    uint64_t mutant_runs;
    uint64_t trim_runs;
    double tool_seconds;
    KeyMap faults_seen;
    KeyMap crash_counts; // per feature: how often a crashing run was the one to reach it
    KeyMap claim_counts; // per feature: how often an input was taken up for reaching it
    OpcodeCensus census;
};

// What one run came to.
typedef struct {
    const RunResult *run_result;
    Features fresh; // valid until the next run; empty after a crash
    bool is_valid;
    bool crashed;
    bool is_first_sight; // of its fault, in this job
    bool is_new_finding;
} Trial;

// Runs an input, and hands a fault to the host.
Trial engine_try(Engine *engine, Bytes input, const char *origin);
bool engine_teach(Engine *engine, Bytes input, const Trial *trial, MutationFeedback feedback);

// Fills in the batch and the current. False if none of the mutations that it drew applies.
bool engine_mutate(Engine *engine, Bytes parent, Bytes donor);

// `trial` is the input's run, which must be the latest.
void engine_keep_whole(Engine *engine, Bytes input, const Trial *trial, bool is_wanted);
void engine_keep_trimmed(Engine *engine, Bytes input, const Trial *trial);
