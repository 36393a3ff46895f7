// Upper bounds on the room that a module's types take, to hold against the device's limits.
#pragma once

#include "spirv/module.h"

// Past every limit. Sizes stop growing here.
#define SIZE_EXCESSIVE ((uint64_t)1 << 31)

typedef struct {
    uint64_t bytes;
    uint64_t locations;
    uint32_t widths; // of the numbers in it, as a set of bits: 8, 16, 32 and 64
} TypeSize;

// A specialization constant has its default. An expression of them is SIZE_EXCESSIVE.
uint64_t array_length(const Module *module, Id array);

// The map holds a TypeSize for each type.
IdMap sizes_measure(Module *module);
// Zero for what is no type.
TypeSize size_of(const IdMap *sizes, Id type);
