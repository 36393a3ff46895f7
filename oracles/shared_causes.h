// Causes of invalid output that show under many messages. Each is one finding.
#pragma once

#include "oracles/oracle.h"

// A stable name for the cause, or NULL if the message stands for itself.
const char *shared_cause(const Observation *observation, const char *message);
