// What a real driver computes, in the interpreter's terms, so that invocation_compare() applies.
#pragma once

#include "oracles/observation.h"
#include "oracles/wrong_code/driver_record.h"

#define DRIVER_ENVIRONMENT "vulkan1.3"

// Reads one run from a driver's output. Memory has no types, so `prediction`, which is from
// driver_predict(), says which numbers it holds; any other word that has changed counts as written
// too. False if the output lacks that run. The result lives in `arena`, and is not to be freed.
bool driver_result(Bytes output, uint32_t run_number, const Invocation *prediction, Arena *arena,
                   Invocation *result);

// Runs the first invocation of the module's first compute shader, or else of its first entry point,
// on the reference tool in ROLE_EXECUTOR, whatever the interpreter makes of it. `prediction` may be
// that of the module that it was compiled from. Returns NULL, or why there is no result, as a
// clause.
const char *driver_run(const Observation *observation, Bytes module, Words input,
                       const Invocation *prediction, Invocation *result);
