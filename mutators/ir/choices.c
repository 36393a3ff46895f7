#include "mutators/ir/choices.h"

unsigned choose_integer_width(Random *random) {
    static const unsigned usual[] = {1, 1, 8, 16, 32, 32, 32, 64, 64};
    static const unsigned odd[] = {2, 3, 4, 7, 24, 33, 48, 65, 128, 256};
    return random_one_in(random, 7) ? RANDOM_ITEM(random, odd) : RANDOM_ITEM(random, usual);
}

unsigned choose_vector_length(Random *random) {
    static const unsigned usual[] = {2, 2, 3, 4, 4, 8, 16};
    static const unsigned odd[] = {1, 5, 6, 32};
    return random_one_in(random, 10) ? RANDOM_ITEM(random, odd) : RANDOM_ITEM(random, usual);
}

unsigned choose_array_length(Random *random) {
    static const unsigned lengths[] = {0, 1, 2, 2, 3, 4, 4, 9};
    return RANDOM_ITEM(random, lengths);
}

// SPIR-V's producers number private, global, constant, local and generic memory 0 to 4.
unsigned choose_address_space(Random *random) {
    return random_below(random, random_one_in(random, 10) ? 14 : 5);
}

unsigned choose_bit(Random *random, uint64_t set) {
    unsigned chosen = 0;
    for (unsigned bit = 0, seen = 0; set; bit++, set >>= 1)
        if ((set & 1) && random_one_in(random, ++seen))
            chosen = bit;
    return chosen;
}

int64_t choose_integer(Random *random) {
    static const int64_t edges[] = {-1,    -2,        31,        32,         63,       64,
                                    127,   -128,      255,       256,        65535,    INT32_MAX,
                                    65536, INT32_MIN, INT64_MAX, UINT32_MAX, INT64_MIN};
    return random_one_in(random, 3) ? RANDOM_ITEM(random, edges) : random_below(random, 6);
}

void choose_part(Random *random, Bytes options, char separator, Buffer *chosen) {
    Bytes winner = {0};
    size_t seen = 0;
    for (size_t start = 0, end = 0; end <= options.size; end++) {
        if (end < options.size && options.data[end] != (uint8_t)separator)
            continue;
        if (random_one_in(random, ++seen))
            winner = (Bytes){options.data + start, end - start};
        start = end + 1;
    }
    buffer_append(chosen, winner.data, winner.size);
}
