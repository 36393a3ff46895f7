// The driver runs only compute shaders, so a shader of another stage is rewritten as one. Its
// inputs become constants, and its outputs are copied to a buffer.
#pragma once

#include "spirv/interpreter/invocation.h"

// Where the outputs of a rewritten shader go.
typedef struct {
    Port buffer;
    // One for each scalar that has a port. The value is the index of its slot in the buffer.
    PortWrite *slots;
    size_t count;
} StageOutputs;

// A module with a compute shader stays as it is, and `outputs` is then NULL. Of any other, the
// first entry point is taken. The result is invalid if the shader has an instruction that needs its
// stage. All lives in `arena`.
Bytes as_compute_shader(Bytes module, Words input, Arena *arena, const StageOutputs **outputs);
// Gives the writes of `result` to stage outputs the values that the buffer holds after the run.
void stage_outputs_read(const StageOutputs *outputs, Bytes buffer, Invocation *result);
