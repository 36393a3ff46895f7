// For the LLVM and MLIR targets, whose whole run is one function of their shim.
#pragma once

#include "harness/exec/tool.h"

// For the shims that use LLVM's C++ interface, which differs between major versions.
bool shim_fits_llvm(const ToolLibrary *library, Error *error);

// A worker serves one target, so there is one entry at a time.
bool shim_entry_open(const ToolLibrary *library, const char *name, Error *error);
void shim_entry_run(const ToolRequest *request, ToolReply *reply);
// The Target.open of a mutator service.
bool shim_entry_open_mutator(const ToolLibrary *library, Error *error);
