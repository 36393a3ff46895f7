// Runs a compute pipeline. Its images are null descriptors.
#pragma once

#include "harness/targets/shim_parts/vulkan/pipeline.h"
#include "spirv/interpreter/inputs.h"

// Lavapipe makes machine code only at a dispatch. This one has no workgroup, so nothing runs.
void dispatch_nothing(const Pipeline *pipeline);

// Runs one workgroup on the buffers that the interpreter would start with, and appends the records
// of oracles/wrong_code/driver_record.h. False if the buffers cannot be laid out.
bool dispatch_workgroup(const Pipeline *pipeline, const Interpreter *interpreter, Words input,
                        uint32_t run_number, Buffer *records);
