// A library with one planted fault, which any campaign finds at once.
#include <stdint.h>
#include <stdlib.h>

int spvhound_run(const uint32_t *words, size_t word_count);

static void planted_fault(void) {
    abort();
}

int spvhound_run(const uint32_t *words, size_t word_count) {
    if (word_count % 5 == 0)
        planted_fault();
    return words[0] != 0x07230203;
}
