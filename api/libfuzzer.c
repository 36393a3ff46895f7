// libFuzzer uses these two in place of its own mutations.
#include "environment.h"

#include <string.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t max_size, unsigned seed);

static SpvhoundMutator *shared_mutator(void) {
    static SpvhoundMutator *mutator;
    if (!mutator)
        mutator = mutator_from_environment();
    return mutator;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return spvhound_mutate(shared_mutator(), data, size, max_size, NULL, 0, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t max_size, unsigned seed) {
    if (size > max_size)
        return 0;
    memcpy(out, data, size);
    return spvhound_mutate(shared_mutator(), out, size, max_size, donor, donor_size, seed);
}
