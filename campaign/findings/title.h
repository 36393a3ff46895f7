// A finding's title: the tool, the pass or function, what went wrong, and on which construct.
#pragma once

#include "campaign/findings/finding.h"

// From the finding's other fields and its input.
void title_write(Finding *finding);
