// What a producer reads: mutants of its shipped seeds, and of the mutants that have paid since.
#pragma once

#include "harness/builds/catalog.h"

typedef struct Sources Sources;
typedef bool (*SeedFilter)(void *context, Bytes seed);

// `subject` is the producer's. Fails if no seed passes the filter.
Sources *sources_open(const Subject *subject, const Producer *producer, SeedFilter filter,
                      void *context, Error *error);
void sources_close(Sources *sources);

// Each seed once as it is, and after that mutants. A source carries its settings.
void sources_draw(Sources *sources, Random *random, Buffer *source);
// Both are about the source that was drawn last: its mutations have paid, and it becomes a parent.
void sources_reward(Sources *sources);
void sources_keep(Sources *sources, Bytes source);
