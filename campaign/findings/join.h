// Joins two versions of one finding. The result does not depend on their order or grouping.
#pragma once

#include "campaign/findings/finding.h"

// `ours` gets the better evidence of the two, and the history and the unknown fields of both.
void finding_join(Finding *ours, const Finding *theirs);
// A fault that one side knew is not new, and one is fixed only if both sides say so.
Status status_join(Status left, Status right);
