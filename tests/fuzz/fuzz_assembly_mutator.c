#include "mutators/assembly/assembly_mutator.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Mutator *mutator;
    if (!mutator)
        mutator = assembly_mutator_create();
    exercise_mutator(mutator, (Bytes){data, size});
    return 0;
}
