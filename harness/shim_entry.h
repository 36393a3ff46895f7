// For a target whose whole run is one function of its shim.
#pragma once

#include "harness/tool.h"

// A worker serves one target, so there is one entry at a time.
bool shim_entry_open(const ToolLibrary *library, const char *name, Error *error);
void shim_entry_run(const ToolRequest *request, ToolReply *reply);
