// The step of shrinking that works on text.
#pragma once

#include "mutators/llvm/edit.h"

// Drops nodes from lists, and the fields of debug information that front ends often leave out.
void remove_metadata_parts(IrEdit *edit, Sites *sites);
