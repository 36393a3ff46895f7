// A job: one process that fuzzes one subject, and writes what it finds into the shard.
#pragma once

#include "campaign/shard.h"
#include "engine/engine.h"

enum { ADDED_INPUTS_MAX = 1 << 16 };

// The memory that a subject's jobs share with each other and with the supervisor.
typedef struct {
    Progress progress;
    Count findings; // that were not in the folder before
    Count unconfirmed;
    Count unchecked_runs; // of which the tool or a reference tool gave no verdict
    Count pruned;
    // The hashes of the inputs that jobs have added to the corpus, as a ring.
    Count added_count;
    Count added_inputs[ADDED_INPUTS_MAX];
} SharedState;

typedef enum { JOB_RUN, JOB_PAUSE, JOB_STOP } JobRequest;

// The memory that one job shares with the supervisor.
typedef struct {
    _Atomic JobRequest request;
    _Atomic bool is_paused;
    Count heartbeat;
    _Atomic bool has_failed;
    Error error;
} JobControl;

typedef struct {
    const Shard *shard;
    const Subject *subject;
    const BufferList *seeds;
    const TextList *known_ids;
    EngineOptions engine;
    bool prunes; // it deletes the stored inputs that add nothing
    SharedState *shared;
    JobControl *control;
} JobPlan;

// The exit status of a job that could not run its subject or a helper, and of one that could not
// write.
enum { JOB_CANNOT_OPEN = 3, JOB_CANNOT_WRITE = 4 };

_Noreturn void job_run(const JobPlan *plan);
