// A Mutator whose work is done in a worker, so that a crash or hang in LLVM or MLIR costs one
// mutant and no more.
#pragma once

#include "harness/builds/catalog.h"

// `service` is an internal target. It is loaded with the library of `build`.
Mutator *remote_mutator_open(const Target *service, const Build *build, Error *error);
