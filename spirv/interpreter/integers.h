// Operations that work on integers lane by lane.
#pragma once

#include "spirv/interpreter/machine.h"

enum { INTEGER_OPERANDS_MAX = 4 };

typedef unsigned __int128 Wide;
typedef __int128 SignedWide;

// One lane of each operand.
typedef struct {
    Machine *machine;
    const void *context;
    uint32_t width; // of the first operand
    uint64_t bits[INTEGER_OPERANDS_MAX];
    int64_t values[INTEGER_OPERANDS_MAX]; // the same, as signed
    Certainty doubts[INTEGER_OPERANDS_MAX];
    Certainty doubt; // of the result: the worst of those, unless the function raises it
} IntegerLanes;

// The result is cut to its width.
typedef uint64_t (*IntegerFunction)(IntegerLanes *in);

// Computes the current instruction from its first `count` arguments.
void integer_map(Machine *machine, size_t count, IntegerFunction function, const void *context);

// As machine_risk().
uint64_t integer_risk(IntegerLanes *in, const char *detail);
#define FORBIDDEN_WRAP "an operation that must not wrap may do so"

static inline bool integer_promises(const IntegerLanes *in, uint32_t decoration) {
    return decoration_find(in->machine, in->machine->result, NO_MEMBER, decoration);
}

static inline uint64_t integer_undefined(IntegerLanes *in) {
    in->doubt = VALUE_UNDEFINED;
    return 0;
}

// The nearest value that the width holds.
static inline uint64_t integer_saturate(SignedWide value, uint32_t width, bool is_signed) {
    SignedWide most = width_mask(width - is_signed), least = is_signed ? -most - 1 : 0;
    return (uint64_t)(value < least ? least : value > most ? most : value);
}
