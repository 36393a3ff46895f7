// Runs passes by their names, as mlir-opt does.
#pragma once

#include "harness/targets/shim_parts/mlir_tools.h"

#include <mlir-c/IR.h>

void mlir_passes_register(void);

typedef enum { PASSES_RAN, PASSES_FAILED, PASSES_UNKNOWN } PassResult;

// The verifier runs after each pass, and a failure of either leaves a diagnostic. `error` says why
// a pass or an option is unknown.
PassResult mlir_passes_run(MlirOperation module, const MlirPassFlag *flag, Error *error);
