// The keys by which findings join. Each names a library, a place in it, and a trigger.
#pragma once

#include "campaign/findings/finding.h"

// `evidence` says, of two findings with this key, why they have one cause.
void cause_add(Finding *finding, const char *place, const char *trigger, Path evidence);

// The key that the finding shares with the same fault in another target of its library.
Path cause_of_signature(const Finding *finding);
