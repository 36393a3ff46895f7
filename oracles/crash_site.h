// Where a crash happened: the few functions of its stack that make it one fault.
#pragma once

#include "base/text.h"
#include "oracles/outcome.h"

// Innermost first, as short names or as LIBRARY+OFFSET. The caller frees the list.
TextList crash_site(const Outcome *outcome);

// Containers, casts and error reporters are in the tool's library, but say nothing about the fault.
bool function_is_generic(const char *short_name);
// In the tool's own code, and not generic.
bool frame_is_telling(const Frame *frame);
