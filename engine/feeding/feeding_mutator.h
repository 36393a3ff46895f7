// Adds to a subject's mutations one for each of its producers, named "feed-PRODUCER".
#pragma once

#include "harness/builds/catalog.h"

// Takes ownership of `inner`, the subject's own mutator, which may be NULL. Its mutations keep
// their numbers. It must be able to adopt, if the target has producers.
Mutator *feeding_mutator_wrap(const Subject *subject, Mutator *inner);
