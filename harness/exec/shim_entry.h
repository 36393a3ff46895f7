// For the targets with a shim for LLVM or MLIR.
#pragma once

#include "harness/exec/tool.h"

// For the shims that use LLVM's C++ interface, which differs between major versions.
bool shim_fits_llvm(const ToolLibrary *library, Error *error);

// The Target.open and Target.run of a mutator service, whose whole run is one function of its shim.
bool shim_entry_open_mutator(const ToolLibrary *library, Error *error);
void shim_entry_run(const ToolRequest *request, ToolReply *reply);
