// The causes that show in a finding's stack together with its input, without any run.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/target.h"

#define NO_CONSTRUCT "common instructions alone"

// The finding's `needs` must be known. `rare_constructs` are those of its input.
void symptoms_add_causes(Finding *finding, const Target *target, const TextList *rare_constructs);
