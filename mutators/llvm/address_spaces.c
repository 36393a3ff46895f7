#include "mutators/llvm/address_spaces.h"
#include "mutators/ir/choices.h"

enum {
    SHARED_MEMORY = SPACE_BIT(DEVICE) | SPACE_BIT(HOST), // Intel's subsets of global memory
    WITHIN_GENERIC = SPACE_BIT(FUNCTION) | SPACE_BIT(GLOBAL) | SPACE_BIT(LOCAL) | SHARED_MEMORY,
    KERNEL_VARIABLES = SPACE_BIT(GLOBAL) | SPACE_BIT(CONSTANT) | SPACE_BIT(LOCAL),
    KERNEL_USUAL = KERNEL_VARIABLES | SPACE_BIT(FUNCTION) | SPACE_BIT(GENERIC),
    KERNEL_ALL = KERNEL_USUAL | SHARED_MEMORY | SPACE_BIT(INPUT) | SPACE_BIT(CODE),
    // A variable of any other space of a shader needs a binding or a location.
    SHADER_VARIABLES = SPACE_BIT(LOCAL) | SPACE_BIT(PRIVATE),
    SHADER_USUAL = SHADER_VARIABLES | SPACE_BIT(FUNCTION),
    SHADER_ALL = SHADER_USUAL | SPACE_BIT(CONSTANT) | SPACE_BIT(INPUT) | SPACE_BIT(OUTPUT) |
                 SPACE_BIT(STORAGE_BUFFER) | SPACE_BIT(UNIFORM) | SPACE_BIT(PUSH_CONSTANT),
};

bool space_exists(unsigned space, Flavour flavour) {
    return space_is_in(space, flavour == FLAVOUR_SHADER ? SHADER_ALL : KERNEL_ALL);
}

bool space_is_read_only(unsigned space) {
    return space_is_in(space, SPACE_BIT(CONSTANT) | SPACE_BIT(INPUT) | SPACE_BIT(PUSH_CONSTANT));
}

unsigned space_as_opencl(unsigned space) {
    return space_is_in(space, SHARED_MEMORY) ? SPACE_GLOBAL : space;
}

static bool is_within(unsigned inner, unsigned outer) {
    return (outer == SPACE_GENERIC && space_is_in(inner, WITHIN_GENERIC | SPACE_BIT(CODE))) ||
           (outer == SPACE_GLOBAL && space_is_in(inner, SHARED_MEMORY));
}

bool space_casts_to(unsigned from, unsigned to, Flavour flavour) {
    return from == to ||
           (flavour != FLAVOUR_SHADER && (is_within(from, to) || is_within(to, from)));
}

unsigned random_space(IrEdit *edit) {
    if (edit_is_shader(edit))
        return choose_bit(edit->random, SHADER_USUAL);
    return choose_bit(edit->random, random_one_in(edit->random, 20) ? SHARED_MEMORY : KERNEL_USUAL);
}

unsigned random_space_for_global(IrEdit *edit) {
    return choose_bit(edit->random, edit_is_shader(edit) ? SHADER_VARIABLES : KERNEL_VARIABLES);
}

unsigned random_cast_space(IrEdit *edit, unsigned from) {
    unsigned set = 0;
    for (unsigned to = 0; to <= SPACE_HOST; to++)
        if (to != from && space_casts_to(from, to, edit->triple.flavour))
            set |= 1U << to;
    return set ? choose_bit(edit->random, set) : from;
}
