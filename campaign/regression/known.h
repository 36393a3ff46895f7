// The faults that a regression corpus makes known to a campaign.
#pragma once

#include "campaign/regression/entry.h"
#include "harness/builds/catalog.h"

// Adds their ids, and the ids that they have today if the oracles were revised since. A fault that
// its entry says this build does not have would be a regression, so it is left out.
void regression_known_ids(const RegressionCorpus *corpus, const Subject *subject, TextList *ids);
