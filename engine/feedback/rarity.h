// How much a corpus entry promises: whether other inputs seldom show its features, and whether
// these lie near code that no input has reached.
//
// A few features of each entry stay armed in their source, so that the mutants of other entries
// that show them can be counted, until they prove common.
#pragma once

#include "engine/feedback/feedback.h"

void rarity_watch(Feedback *feedback, const FeatureList *features);
// A watched feature has shown again.
void rarity_count(Feedback *feedback, Feature feature);
// Zero for an entry whose features are all common, or have nothing unreached around them.
double rarity_promise(const Feedback *feedback, const FeatureList *features);
// The features that make up that promise, in their order. The caller frees the list.
FeatureList rarity_promising(const Feedback *feedback, const FeatureList *features);
