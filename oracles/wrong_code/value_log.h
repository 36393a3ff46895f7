// A driver has no trace, so a module is made to log what it computes in a buffer of its own.
#pragma once

#include "spirv/interpreter/invocation.h"

// An entry is two words: a result's id, and the bits of one of its scalars.
enum { VALUE_LOG_ENTRY_SIZE = 8 };

// The module, made to log each value that is exact somewhere in the trace of `traced`, which ran
// it. `port` receives the start of the log.
Bytes value_log_add(Bytes module, const Invocation *traced, Arena *arena, Port *port);
// The writes to that log alone. The result borrows them, and is not to be freed.
Invocation value_log_writes(const Invocation *invocation, Port log);
