// Turns the faults that a job sees into findings. Only what a fresh process shows again, under the
// full limits, is written down. Suppressed faults are counted.
#pragma once

#include "campaign/shard.h"
#include "harness/observe/observer.h"

typedef struct Recorder Recorder;

typedef struct {
    const Shard *shard;
    const Subject *subject;
    const TextList *known_ids; // of the regression corpus
    bool ignores_clock;        // so that a campaign of so many runs repeats exactly
} RecorderOptions;

typedef enum { RECORDED_NOTHING, RECORDED_NEW_FINDING, RECORDER_FAILED } RecorderResult;

Recorder *recorder_create(const RecorderOptions *options);

// `origin` names the mutation, and `runs` is how many the subject has had.
RecorderResult recorder_note(Recorder *recorder, Bytes input, const RunResult *run_result,
                             const char *origin, uint64_t runs, Error *error);
// Writes the hit counts, and the smaller inputs, that have come in since the last call.
bool recorder_flush(Recorder *recorder, Error *error);
// The faults that a quick run showed and a fresh process did not.
uint64_t recorder_unconfirmed(const Recorder *recorder);
