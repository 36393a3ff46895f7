// A custom mutator for AFL++, which loads it from AFL_CUSTOM_MUTATOR_LIBRARY.
#include "base/buffer.h"
#include "base/memory.h"
#include "base/random.h"
#include "environment.h"

// AFL++ allows a megabyte, and large inputs would slow the whole campaign.
enum { GROWTH_MAX = 16 << 10 };

typedef struct {
    SpvhoundMutator *mutator;
    Random random;
    Buffer mutant;
} AflMutator;

AflMutator *afl_custom_init(void *afl, unsigned seed);
size_t afl_custom_fuzz(AflMutator *self, const uint8_t *data, size_t size, uint8_t **mutant,
                       const uint8_t *donor, size_t donor_size, size_t max_size);
void afl_custom_deinit(AflMutator *self);

AflMutator *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    AflMutator *self = memory_zeroed(1, sizeof *self);
    self->mutator = mutator_from_environment();
    self->random.state = seed;
    return self;
}

size_t afl_custom_fuzz(AflMutator *self, const uint8_t *data, size_t size, uint8_t **mutant,
                       const uint8_t *donor, size_t donor_size, size_t max_size) {
    size_t room = size + GROWTH_MAX;
    buffer_assign(&self->mutant, (Bytes){data, size});
    buffer_resize(&self->mutant, room);
    *mutant = self->mutant.data;
    return spvhound_mutate(self->mutator, *mutant, size, room < max_size ? room : max_size, donor,
                           donor_size, random_next(&self->random));
}

void afl_custom_deinit(AflMutator *self) {
    spvhound_mutator_destroy(self->mutator);
    buffer_free(&self->mutant);
    free(self);
}
