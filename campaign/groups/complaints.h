// Evidence in the words of a validator or a verifier, which has many complaints for one mistake.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/target.h"

// For invalid or uncompilable output. The constructs count only if it is reduced.
void complaints_add_causes(Finding *finding, const Target *target, Bytes input,
                           const TextList *rare_constructs);
