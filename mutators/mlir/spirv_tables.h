// The tables of the spirv dialect that have files of their own.
#pragma once

#include "mutators/mlir/pattern.h"

extern const char *const spirv_builtins[];
extern const char *const spirv_matrices_and_images[];
extern const AttributePattern spirv_attributes[];
extern const Rule spirv_rules[];
