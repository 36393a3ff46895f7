// The tool did not finish: an assertion, a signal, an exception, a hang, a blow-up or a sanitizer.
#pragma once

#include "oracles/oracle.h"

bool crash_oracle(const Observation *observation, Fault *fault);
