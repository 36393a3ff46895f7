// Those of the unchecked rules that say where a decoration may stand.
#pragma once

#include "spirv/module.h"

// For OpDecorate, OpDecorateString, OpMemberDecorate or OpGroupDecorate. NULL if it breaks none.
const char *unchecked_rule_broken_by_annotation(const Module *module,
                                                const Instruction *annotation);
