// The text of constants.
#pragma once

#include "base/random.h"
#include "mutators/mlir/text.h"

// The element type of a vector, or the type itself.
MlirType scalar_of(MlirType type);
// An integer, an index, a float, or a vector of those.
bool has_literals(MlirType type);
// Small, or at the edge of the type. It does not write the type.
void literal_write(Random *random, MlirType type, Buffer *text);
