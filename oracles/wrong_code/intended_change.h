// What an option may change in the results of a module, on purpose. The option's row names it.
#pragma once

#include "spirv/module.h"

typedef struct IntendedChange IntendedChange;
struct IntendedChange {
    const char *what; // a phrase that can follow the option's name
    // Optional, for a pass: whether it has done what it may. If not, other results are its fault.
    bool (*was_made)(const Module *before, const Module *after);
};

// The pass has changed the decorations or constants in question.
extern const IntendedChange CHANGES_SPEC_DEFAULTS, CHANGES_BINDINGS, CHANGES_OFFSETS,
    LOWERS_PRECISION;
// The pass has replaced a resource's variable or type.
extern const IntendedChange RESHAPES_RESOURCES;
// Any result may change.
extern const IntendedChange INSTRUMENTS, SPECIALIZES;
