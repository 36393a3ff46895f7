// Evidence from running a reduced, valid input through fewer passes, or through shared code alone.
#pragma once

#include "campaign/groups/probe.h"

void probe_other_passes(Probe *probe);
