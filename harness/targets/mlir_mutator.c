// The MLIR mutators, as a service.
#include "harness/remote_mutator.h"
#include "harness/shim_entry.h"
#include "harness/shims/mlir_tools.h"

const Target target_mlir_mutator = {
    .name = "mlir-mutator",
    .summary = "mutates and shrinks MLIR",
    .internal = true,
    .family = "mlir",
    .libraries = {MLIR_LIBRARY},
    .shim = MLIR_SHIM,
    .install_hint = MLIR_INSTALL_HINT,
    .language = LANGUAGE_MLIR,
    .open = remote_mutator_serve,
    .run = shim_entry_run,
};
