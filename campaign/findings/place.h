// Where in its tool a finding's fault lies.
#pragma once

#include "campaign/findings/finding.h"

// The pass that was running, as LLVM's stock tools name it after a crash; or "".
Path place_llvm_pass(const Finding *finding);
// The pass at fault, or "". A stage that all of a compiler's work goes through is none.
Path place_pass(const Finding *finding);
// The function that crashed, or its caller if it is an accessor. "" if there is none.
const char *place_function(const Finding *finding);
// Whether it is a crash of which only offsets in a stripped library are known.
bool place_is_only_offsets(const Finding *finding);
// Whether some of the functions nearest to its crash have no names.
bool place_is_stripped(const Finding *finding);
// Whether it crashed on a null pointer. `offset` is then that of the field which it accessed.
bool place_null_offset(const Finding *finding, uint64_t *offset);
// For a null dereference in a helper class, the function that called the helper. Otherwise "".
Path place_null_pointer_source(const Finding *finding);
// The function of a stack's frame, or "" if it has no name.
Path place_of_frame(const char *frame);
// The accessor that crashes, if it belongs to the class of its caller. Otherwise "".
Path place_own_accessor(const Finding *finding);
// A pass's own methods, and callbacks, start all kinds of work.
bool place_is_dispatcher(const char *function);
