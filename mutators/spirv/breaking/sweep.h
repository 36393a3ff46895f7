// Damages one instruction of each form that the tool reads, in every way in turn. A reader with
// code of its own for each opcode has these checks in all of it, and chance finds the last of them
// only late.
#pragma once

#include "mutators/spirv/builder.h"

Sweep *sweep_create(void);
void sweep_destroy(Sweep *sweep);
// Queues the instructions whose forms are new. The tool must have accepted the module.
void sweep_add(Sweep *sweep, Bytes module);
// Replaces the module by the queue's next mutant. While the queue is empty, it damages any
// instruction of the module itself.
bool sweep_apply(Builder *builder);
