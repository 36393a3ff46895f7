// The suppressions that more than one target lists. Each is defined in its owner's folder.
#pragma once

#include "oracles/profile.h"

extern const Suppression NEWER_THAN_GRAMMAR;
extern const Suppression ASSERTION_DECLARES_GAP;
extern const Suppression OUTPUT_OVER_LIMIT;
extern const Suppression IR_ASKS_FOR_IT;
