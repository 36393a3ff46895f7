// Changes an input's settings while fuzzing, by the weights and samples of a table.
#pragma once

#include "harness/builds/catalog.h"

// `input` is without its settings. The result has only what the target knows.
void options_vary(const Subject *subject, Bytes input, Random *random, Settings *settings);

// The rest is for a table's own `vary`. `groups` selects the rows that have one of these bits in
// their `group`; 0 selects all.

// Adds, replaces or removes one option, or one item of a list.
void options_vary_one(const Variation *variation, unsigned groups);
// One that the build has, by weight. NULL if there is none.
const ToolOption *options_draw(const Variation *variation, unsigned groups);
// Sets the option to a drawn value. NULL does nothing.
void options_set_drawn(const Variation *variation, const ToolOption *option);
// Takes out every flag of this option.
void options_remove(const Variation *variation, const ToolOption *option);
// Sets it to `value`, which may be NULL, in place of an earlier one unless the option repeats.
void options_set(const Variation *variation, const ToolOption *option, const char *value);
