// What the oracles for invalid SPIR-V and for invalid IR share.
#pragma once

#include "oracles/fault.h"

// `product` names the output, and `judge` the tool whose complaint it is. `culprit` may be "".
void invalid_output_describe(Fault *fault, const char *product, const char *judge,
                             const Outcome *complaint, const char *culprit);
