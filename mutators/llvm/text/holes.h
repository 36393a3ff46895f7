// A hole marks a place through the C API, so that it can be found in the printed module.
#pragma once

#include "mutators/llvm/text/pattern.h"

// A part of the printed module.
typedef struct {
    const char *start;
    const char *end;
} Hole;

// A call at the insertion point.
void hole_in_code(IrEdit *edit);
// An attachment of an instruction, a function or a variable.
void hole_in_metadata(IrEdit *edit, LLVMValueRef owner);
// An attribute of a function or a call.
void hole_in_attributes(IrEdit *edit, LLVMValueRef owner, LLVMAttributeIndex place);

// Each prints the module, which must have such a hole.
Hole code_hole(Expansion *expansion);
Hole metadata_hole(Expansion *expansion);
Hole attribute_hole(Expansion *expansion);

void hole_fill(Expansion *expansion, Hole hole, const char *pattern);
// From there to the end of the line.
Bytes line_at(const char *text);
