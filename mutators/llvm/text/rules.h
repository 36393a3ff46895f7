// The grammars. pattern.h explains their notation.
#pragma once

#include "mutators/llvm/text/pattern.h"

extern const Rule debug_rules[];
extern const Rule metadata_rules[];
extern const Rule attribute_rules[];
extern const Rule annotation_rules[];
extern const Rule control_flow_rules[];
extern const Rule kernel_rules[];
extern const Rule cxx_rules[];
extern const Rule shader_rules[];
