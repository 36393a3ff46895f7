// One job's pursuit of an aim: which runs and corpus entries reach its goals, or come near them.
//
// A goal's breakpoint is armed again after each hit, so every run tells which goals it passed.
#pragma once

#include "engine/aim.h"
#include "engine/corpus.h"
#include "harness/coverage/coverage.h"
#include "mutators/boundary_value.h"

typedef struct Aiming Aiming;

// NULL for a job without an aim. The other functions take that, and then have nothing to give.
Aiming *aiming_create(const Aim *aim, Coverage *coverage);
void aiming_destroy(Aiming *aiming);

// After each run.
void aiming_note_run(Aiming *aiming);
// The entry's input must have had the latest run.
void aiming_note_entry(Aiming *aiming, const CorpusEntry *entry);

typedef struct {
    bool has_arrived; // at a goal that its parent does not reach
    bool is_wanted;   // in the corpus, since few entries reach that goal
    Feature feature;  // of the goal
} Arrival;

// Of the latest run. `parent` may be NULL.
Arrival aiming_arrival(const Aiming *aiming, const CorpusEntry *parent, bool is_valid);

// After the corpus has updated its energies.
void aiming_update(Aiming *aiming, const Corpus *corpus);
// An entry that reaches a goal or comes near one. NULL if there is none, and at times by chance, so
// that the rest of the corpus still grows.
CorpusEntry *aiming_pick(const Aiming *aiming, const Corpus *corpus, Random *random);
// There must be an aim.
BoundaryHints aiming_hints(const Aiming *aiming, Random *random);
