// Runs passes by their names, as mlir-opt does.
#pragma once

#include "base/error.h"

#include <mlir-c/IR.h>

void mlir_passes_register(void);

typedef enum { PASSES_RAN, PASSES_FAILED, PASSES_UNKNOWN } PassResult;

// `pipeline` has the form of --pass-pipeline. The verifier runs after each pass, and a failure of
// either leaves a diagnostic. `error` says why a pipeline is unknown.
PassResult mlir_passes_run(MlirOperation module, const char *pipeline, Error *error);
