// The conversions that extended instructions are made of.
#pragma once

#include "spirv/interpreter/machine.h"

// As OpFConvert.
Lane conversion_resize_float(Lane lane, const DataType *scalar, uint32_t width);
// As OpBitcast.
void conversion_reinterpret(Machine *machine, Datum target, Datum source);
