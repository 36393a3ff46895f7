// Names what a reduced input is about, for titles and as evidence.
#pragma once

#include "base/text.h"
#include "mutators/mutator.h"

// Adds up to two operations, the rarest kind first. Reduction leaves the one that matters after
// those that it needs, so of each kind the last ones are taken. Returns whether they are rare, as
// opposed to loads, stores and the like.
bool constructs_list(Language language, Bytes input, TextList *constructs);

bool construct_is_part_of_any_loop(const char *construct);
// Whether it is a builtin, an intrinsic or a kind of metadata, as opposed to an instruction.
bool construct_is_named_in_llvm(const char *construct);
// The name that the variants of a construct share, such as ndrange for ndrange_2D, or else its own.
const char *construct_family(const char *construct);
