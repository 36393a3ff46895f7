// The address spaces that the SPIR-V backend and the translator give each storage class.
#pragma once

#include "mutators/llvm/edit.h"

typedef enum {
    SPACE_FUNCTION,
    SPACE_GLOBAL,
    SPACE_CONSTANT,
    SPACE_LOCAL,
    SPACE_GENERIC,
    SPACE_DEVICE,
    SPACE_HOST,
    SPACE_INPUT,
    SPACE_OUTPUT,
    SPACE_CODE,
    SPACE_PRIVATE,
    SPACE_STORAGE_BUFFER,
    SPACE_UNIFORM,
    SPACE_PUSH_CONSTANT,
} AddressSpace;

// A set of address spaces has a bit for each.
#define SPACE_BIT(name) (1U << SPACE_##name)

static inline bool space_is_in(unsigned space, unsigned set) {
    return space <= SPACE_PUSH_CONSTANT && (set >> space & 1);
}

bool space_exists(unsigned space, Flavour flavour);
bool space_is_read_only(unsigned space);
// Intel's device and host memory count as global memory.
unsigned space_as_opencl(unsigned space);
bool space_casts_to(unsigned from, unsigned to, Flavour flavour);

// These choose among the spaces that the module's triple has.
unsigned random_space(IrEdit *edit);
unsigned random_space_for_global(IrEdit *edit);
// `from` itself if no cast leads anywhere.
unsigned random_cast_space(IrEdit *edit, unsigned from);
