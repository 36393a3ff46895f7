#include "base/hash.h"
#include "mutators/spirv/spirv_mutator.h"
#include "tests/fuzz/fuzz.h"

enum { FLAVOUR_COUNT = FLAVOUR_KERNEL + 1 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Mutator *mutators[FLAVOUR_COUNT];
    Bytes input = {data, size};
    Flavour flavour = (Flavour)(hash_bytes(input) % FLAVOUR_COUNT);
    if (!mutators[flavour])
        mutators[flavour] = spirv_mutator_create(
            &(MutationMix){.flavour = flavour, .chooses_environment = flavour == FLAVOUR_ANY});
    exercise_mutator(mutators[flavour], input);
    return 0;
}
