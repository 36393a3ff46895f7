// Debug information in the llvm dialect.
#pragma once

#include "mutators/mlir/edit.h"

// In a pattern, the subprogram of the function at the insertion point. No text could name that
// one, since each parse makes distinct attributes of its own.
#define OWN_SUBPROGRAM "#llvm.di_subprogram<name = \"own\">"

// Its variable belongs to its function, and its location must too.
bool is_debug_record(MlirOperation operation);
