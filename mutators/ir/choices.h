// Random choices that do not depend on the language.
#pragma once

#include "base/buffer.h"
#include "base/random.h"

// Mostly a usual width, sometimes 1 or an odd one.
unsigned choose_integer_width(Random *random);
unsigned choose_vector_length(Random *random);
unsigned choose_array_length(Random *random);
unsigned choose_address_space(Random *random);
// The number of one of the bits that are set.
unsigned choose_bit(Random *random, uint64_t set);
// Small, or at the edge of some width.
int64_t choose_integer(Random *random);
// Appends one of the parts of `options` between `separator`s.
void choose_part(Random *random, Bytes options, char separator, Buffer *chosen);
