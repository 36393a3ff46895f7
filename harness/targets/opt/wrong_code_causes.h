// Code of the optimizer that several passes or operations share, so that a fault in it has one id.
#pragma once

#include "oracles/fault.h"

// Rewrites the signature of wrong code. `pass` stands for the fault's culprit.
void opt_merge_wrong_code(Fault *fault, const char *pass);
