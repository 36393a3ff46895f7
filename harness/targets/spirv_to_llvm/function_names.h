// Names to which the translator gives a meaning, although SPIR-V gives them none.
#pragma once

#include "spirv/module.h"

#define DOUBT_RESERVED_NAME "a function has a reserved name"
#define DOUBT_NAME_OF_ENTRY_POINT "a function has another entry point's name"

// A clause for Profile.doubt, or NULL.
const char *doubt_about_function_names(const Module *module);
// Whether a function is named like an instruction, as `__spirv_ImageRead` is. The translator takes
// a call of it for that instruction, whose rules the validator has then not checked.
bool module_calls_function_named_as_instruction(const Module *module);
// Whether the module has a function that becomes an intrinsic, and `text` has it as an operand.
bool text_shows_intrinsic_of_module(const char *text, const Module *module);
