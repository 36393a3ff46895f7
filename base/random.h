// The random source (SplitMix64). It is always passed in, so that every run can be repeated.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; // any value is a good seed
} Random;

#define RANDOM_ITEM(random, array)                                                                 \
    ((array)[random_below((random), sizeof(array) / sizeof((array)[0]))])

static inline uint64_t random_next(Random *random) {
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

// Uniform in [0, limit) for a limit up to 2^32, and 0 when the limit is 0.
static inline uint32_t random_below(Random *random, size_t limit) {
    return (uint32_t)(((random_next(random) >> 32) * (uint64_t)limit) >> 32);
}

static inline bool random_one_in(Random *random, size_t odds) {
    return random_below(random, odds) == 0;
}

static inline bool random_percent(Random *random, unsigned percent) {
    return random_below(random, 100) < percent;
}

// An index below `count`, by weight. `sums[i]` is the total of the weights up to and including i.
static inline size_t random_weighted(Random *random, const double *sums, size_t count) {
    size_t low = 0, high = count - 1;
    double point = (double)(random_next(random) >> 32) * 0x1p-32 * sums[high];
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sums[middle] > point)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}
