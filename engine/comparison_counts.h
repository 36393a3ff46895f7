// Counts the runs whose results the wrong-code oracles compared, and by cause those that gave no
// verdict. It lives in memory that a subject's jobs share.
#pragma once

#include "oracles/observation.h"

#include <stdatomic.h>

enum { OBSTACLES_MAX = 1024 };

typedef struct {
    _Atomic uint64_t key; // the hash of `cause`; 0 for a free slot
    char cause[sizeof(ComparisonNote){0}.obstacle];
    _Atomic uint64_t runs;
} ObstacleCount;

// Zero is the start.
typedef struct {
    _Atomic uint64_t verdicts;
    _Atomic uint64_t microseconds;
    _Atomic uint64_t unlisted; // runs whose cause found no free slot
    ObstacleCount obstacles[OBSTACLES_MAX];
} ComparisonCounts;

void comparison_counts_add(ComparisonCounts *counts, const ComparisonNote *note);
