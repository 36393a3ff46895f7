// The keys by which findings join. Each names a library, a place in it, and a trigger.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/target.h"

// `evidence` says, of two findings with this key, why they have one cause.
void cause_add(Finding *finding, const char *place, const char *trigger, Path evidence);

// The key that the finding shares with the same fault in another target of its library.
Path cause_of_signature(const Finding *finding);
// The cause that crashes and mistyped output share, in a tool that reads LLVM IR.
void cause_add_only_builtin(Finding *finding, const Target *target,
                            const TextList *rare_constructs);
