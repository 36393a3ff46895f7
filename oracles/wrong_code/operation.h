// Names the operation that wrong code computes wrongly, for its signature.
#pragma once

#include "oracles/wrong_code/compare.h"

#define OPERATION_CONTROL_FLOW "control flow"
#define OPERATION_MEMORY "memory access"

// For a tool that numbers the ids anew. It follows the right value back through the original, to
// an operation whose operands the output has too, but not its result.
const char *wrong_operation_by_value(const Observation *observation,
                                     const Miscompilation *miscompilation);

// For a pass, which keeps the ids of what it leaves: the first value that differs between the
// modules on either side of it. `flag` lets the pass runner run it again.
const char *wrong_operation_by_id(const Observation *observation,
                                  const Miscompilation *miscompilation, const char *flag);

// For a driver: the first value that differs when the module logs them all. The observation's pair
// must have the original loaded.
const char *wrong_operation_by_log(const Observation *observation,
                                   const Miscompilation *miscompilation);

// Runs both modules with traces, in the observation's pair.
void trace_pair(const Observation *observation, const Miscompilation *miscompilation, Bytes before,
                Bytes after);
// Such as "OpIAdd" or "SMax"; for an OpSpecConstantOp, the operation inside.
const char *operation_name(const Module *module, const Instruction *instruction);
