// SPIR-V that the validator accepts, although no producer should write it.
#pragma once

#include "oracles/observation.h"

// A Profile.doubt. Not for SPIRV-Tools, to whose maintainers a module is valid if their validator
// says so.
const char *doubt_about_module(const Observation *observation);

// The validator has the grammar of Intel's extensions, and few of their rules.
bool module_has_unchecked_extension(const Module *module);
// Such as a ray query or a bool, with an offset.
bool module_has_opaque_block_member(const Module *module);
// The validator has its grammar, and often few or none of its typing rules.
bool opcode_is_weakly_checked(const GrammarEntry *opcode);
// The validator does not look through a group, so what one decorates may be wrong.
bool module_has_no_decoration_group(const Observation *observation);
