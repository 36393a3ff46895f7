// Makes inputs for one subject by running a producer: another target's tool. See Producer in
// harness/target.h.
#pragma once

#include "harness/builds/catalog.h"

typedef struct Feed Feed;

// NULL, after a verbose log line, if no fitting build of the producer is installed. The tool starts
// when it is first needed.
Feed *feed_open(const Subject *consumer, const Producer *producer);
void feed_close(Feed *feed);

// Runs the producer once. False unless it takes its source as valid, and shows no fault or is
// unchecked.
bool feed_produce(Feed *feed, const MutationRequest *request, Random *random, Buffer *output);
// The latest output reached new code. If it is valid too, its source is worth mutating further.
void feed_reward(Feed *feed, bool is_valid);
