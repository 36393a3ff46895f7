// Builds buffer blocks with an explicit layout.
#pragma once

#include "mutators/spirv/builder.h"

// A pointer to a new Block of random members: scalars, vectors, matrices, arrays and structs,
// with the offsets and strides that its storage class asks for.
Id build_buffer(Builder *builder, uint32_t storage);
