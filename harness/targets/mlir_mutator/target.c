// The MLIR mutators, as a service.
#include "harness/target.h"
#include "harness/exec/shim_entry.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shim_parts/mlir_tools.h"

const Target target_mlir_mutator = {
    .name = "mlir-mutator",
    .summary = "mutates and shrinks MLIR",
    .internal = true,
    .family = "mlir",
    .system_builds = DEBIAN_LLVM,
    .libraries = {MLIR_LIBRARY},
    .shim = MLIR_SHIM,
    .install_hint = MLIR_INSTALL_HINT,
    .language = LANGUAGE_MLIR,
    .open = shim_entry_open_mutator,
    .run = shim_entry_run,
};
