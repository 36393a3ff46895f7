// The tables of the llvm dialect that have files of their own.
#pragma once

#include "mutators/mlir/pattern.h"

extern const char *const llvm_intrinsics[];
extern const char *const llvm_vector_intrinsics[];
extern const AttributePattern llvm_attributes[];
extern const Rule llvm_metadata[];
