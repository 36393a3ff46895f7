// Joins two shards' versions of one finding.
#pragma once

#include "campaign/findings/finding.h"

// `ours` gets the better evidence of the two, and the history of both.
void merge_finding(Finding *ours, const Finding *theirs);
