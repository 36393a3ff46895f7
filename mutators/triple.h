// What a target triple says about the IR that it may be given.
#pragma once

typedef enum { FLAVOUR_ANY, FLAVOUR_SHADER, FLAVOUR_KERNEL } Flavour;

// Zero stands for no triple, or one that is not SPIR-V's.
typedef struct {
    Flavour flavour;
    unsigned size_bits; // of OpenCL's size_t
} TripleKind;

TripleKind triple_kind(const char *triple);
