#include "spvhound.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/schedule.h"
#include "mutators/spirv/spirv_mutator.h"

#include <stdlib.h>
#include <string.h>

enum { TRIES_MAX = 64, PRESERVING_PERCENT = 50, PRESERVING_PERCENT_IF_VALID = 95 };

// Nothing is ever fed back into these, which is what makes a call depend on its arguments alone.
struct SpvhoundMutator {
    Mutator *mutator;
    Schedule *schedule;
    Mutant mutant;
};

static bool parse_options(const char *options, MutationMix *mix) {
    TextList words = {0};
    text_list_split(&words, options, ", ");
    bool shaders = false, kernels = false, known = true;
    *mix = (MutationMix){.preserving_percent = PRESERVING_PERCENT};
    for (size_t i = 0; i < words.count; i++) {
        if (text_equal(words.items[i], "shaders"))
            shaders = true;
        else if (text_equal(words.items[i], "kernels"))
            kernels = true;
        else if (text_equal(words.items[i], "valid"))
            mix->preserving_percent = PRESERVING_PERCENT_IF_VALID;
        else
            known = false;
    }
    mix->flavour = shaders == kernels ? FLAVOUR_ANY : shaders ? FLAVOUR_SHADER : FLAVOUR_KERNEL;
    text_list_free(&words);
    return known;
}

SpvhoundMutator *spvhound_mutator_create(const char *options) {
    MutationMix mix;
    if (!parse_options(options ? options : "", &mix))
        return NULL;
    SpvhoundMutator *self = memory_zeroed(1, sizeof *self);
    self->mutator = spirv_mutator_create(&mix);
    self->schedule = schedule_create(self->mutator, &mix);
    return self;
}

size_t spvhound_mutate(SpvhoundMutator *mutator, uint8_t *data, size_t size, size_t max_size,
                       const uint8_t *donor, size_t donor_size, uint64_t seed) {
    Random random = {seed};
    MutationRequest request = {.input = {data, size},
                               .donor = {donor, donor ? donor_size : 0},
                               .max_size = max_size,
                               .environment = ""};
    for (unsigned tries = 0; tries < TRIES_MAX; tries++) {
        request.mutation = schedule_pick(mutator->schedule, &random, request.donor.size > 0);
        if (!mutator->mutator->mutate(mutator->mutator, &request, &random, &mutator->mutant))
            continue;
        Bytes mutant = buffer_bytes(&mutator->mutant.bytes);
        if (mutant.size && !bytes_equal(mutant, request.input)) {
            memcpy(data, mutant.data, mutant.size);
            return mutant.size;
        }
    }
    return 0;
}

void spvhound_mutator_destroy(SpvhoundMutator *mutator) {
    if (!mutator)
        return;
    schedule_destroy(mutator->schedule);
    mutator->mutator->destroy(mutator->mutator);
    buffer_free(&mutator->mutant.bytes);
    free(mutator);
}
