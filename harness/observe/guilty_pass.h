// Finds the pass after which the optimizer's module is no longer valid.
#pragma once

#include "harness/observe/reference_tool.h"

// Runs prefixes of the request's passes. If one makes the module invalid before any crashes, it
// sets the observation's guilty pass, and its output check to the validator's word on that module.
// `validator` must not be the witness whose outcome the observation holds.
void guilty_pass_find(Witness *optimizer, Witness *validator, const ToolRequest *request,
                      RunMode mode, Observation *observation);
