// The suppressions that more than one target lists. Each is defined in its owner's folder.
#pragma once

#include "oracles/profile.h"

extern const Suppression NEWER_THAN_GRAMMAR;
extern const Suppression ASSERTION_DECLARES_GAP;
extern const Suppression BREAKS_UNCHECKED_RULE;
extern const Suppression TRIPLE_FORBIDS;
extern const Suppression NO_SUCH_BUILTIN;
extern const Suppression MISTYPED_CALL;
extern const Suppression FLOAT_TOO_WIDE;
extern const Suppression ENUMERANT_UNKNOWN_TO_VALIDATOR;
extern const Suppression EXTENSION_MISJUDGED;
