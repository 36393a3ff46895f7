#include "harness/breeder.h"

#include "base/memory.h"
#include "harness/mutators.h"

#include <stdlib.h>

// A mutant may be this large, or this much larger than its parent.
enum { MUTANT_SIZE_USUAL = 32 << 10, MUTANT_GROWTH_MAX = 4 << 10 };

struct Breeder {
    const Target *target;
    Mutator *mutator;
    Buffer bare;
    Buffer bare_donor;
    Mutant mutant;
};

Breeder *breeder_open(const Subject *subject, Error *error) {
    Mutator *mutator = mutators_open(subject, error);
    if (!mutator)
        return NULL;
    Breeder *breeder = memory_zeroed(1, sizeof *breeder);
    breeder->target = subject->target;
    breeder->mutator = mutator;
    return breeder;
}

void breeder_close(Breeder *breeder) {
    if (!breeder)
        return;
    breeder->mutator->destroy(breeder->mutator);
    buffer_free(&breeder->bare);
    buffer_free(&breeder->bare_donor);
    buffer_free(&breeder->mutant.bytes);
    free(breeder);
}

const Mutator *breeder_mutator(const Breeder *breeder) {
    return breeder->mutator;
}

static Bytes without_settings(const Breeder *breeder, Bytes input, Settings *settings,
                              Buffer *bare) {
    settings_extract(breeder->target->language, input, settings, bare);
    return buffer_bytes(bare);
}

bool breeder_mutate(Breeder *breeder, size_t mutation, Bytes parent, Bytes donor, Random *random,
                    Buffer *mutant) {
    Mutator *mutator = breeder->mutator;
    Settings settings;
    size_t grown = parent.size + MUTANT_GROWTH_MAX;
    MutationRequest request = {.mutation = mutation,
                               .max_size = grown > MUTANT_SIZE_USUAL ? grown : MUTANT_SIZE_USUAL,
                               .environment = settings.environment};
    if (mutator->mutations[mutation].needs_donor)
        request.donor = without_settings(breeder, donor, &settings, &breeder->bare_donor);
    request.input = without_settings(breeder, parent, &settings, &breeder->bare);
    TEXT_COPY(breeder->mutant.environment, settings.environment);
    if (!mutator->mutate(mutator, &request, random, &breeder->mutant))
        return false;
    TEXT_COPY(settings.environment, breeder->mutant.environment);
    settings_embed(breeder->target->language, buffer_bytes(&breeder->mutant.bytes), &settings,
                   mutant);
    return mutant->size && !bytes_equal(buffer_bytes(mutant), parent);
}

void breeder_vary_settings(Breeder *breeder, Random *random, Buffer *input) {
    Settings settings;
    Bytes bare = without_settings(breeder, buffer_bytes(input), &settings, &breeder->bare);
    breeder->target->vary_settings(random, &settings);
    settings_embed(breeder->target->language, bare, &settings, input);
}

bool breeder_learn(Breeder *breeder, Bytes input, MutationFeedback feedback) {
    if (!breeder->mutator->learn)
        return false;
    Settings settings;
    Bytes bare = without_settings(breeder, input, &settings, &breeder->bare);
    if (bare.size < input.size && breeder->target->language == LANGUAGE_SPIRV &&
        feedback.position > settings_instructions_before(bare))
        feedback.position--;
    feedback.environment = settings.environment;
    return breeder->mutator->learn(breeder->mutator, bare, &feedback);
}

typedef struct {
    const Target *target;
    ShrinkTest test;
    void *context;
    Settings settings;
    Buffer bare;
    Buffer candidate;
    Buffer *best;
    bool stopped;
} Shrinking;

static ShrinkAnswer offer(Shrinking *shrinking, Bytes bare, const Settings *settings) {
    if (shrinking->stopped)
        return SHRINK_STOP;
    settings_embed(shrinking->target->language, bare, settings, &shrinking->candidate);
    ShrinkAnswer answer = shrinking->test(shrinking->context, buffer_bytes(&shrinking->candidate));
    if (answer == SHRINK_ACCEPT)
        buffer_assign(shrinking->best, buffer_bytes(&shrinking->candidate));
    shrinking->stopped = answer == SHRINK_STOP;
    return answer;
}

static ShrinkAnswer offer_module(void *context, Bytes bare) {
    Shrinking *shrinking = context;
    return offer(shrinking, bare, &shrinking->settings);
}

static bool offer_settings(Shrinking *shrinking, const Settings *settings) {
    if (offer(shrinking, buffer_bytes(&shrinking->bare), settings) != SHRINK_ACCEPT)
        return false;
    shrinking->settings = *settings;
    return true;
}

// Returns whether anything went.
static bool shrink_settings(Shrinking *shrinking, ShrinkEffort effort) {
    bool shrunk = false;
    size_t fewest = shrinking->target->keeps_a_flag;
    for (size_t index = settings_flag_count(&shrinking->settings);
         index-- > 0 && settings_flag_count(&shrinking->settings) > fewest;) {
        Settings fewer = shrinking->settings;
        settings_remove_flag(&fewer, index);
        shrunk |= offer_settings(shrinking, &fewer);
    }
    if (effort == SHRINK_THOROUGH && shrinking->settings.environment[0]) {
        Settings plain = shrinking->settings;
        plain.environment[0] = '\0';
        shrunk |= offer_settings(shrinking, &plain);
    }
    return shrunk;
}

void breeder_shrink(Breeder *breeder, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                    void *context) {
    Mutator *mutator = breeder->mutator;
    Shrinking shrinking = {
        .target = breeder->target, .test = test, .context = context, .best = input};
    without_settings(breeder, buffer_bytes(input), &shrinking.settings, &shrinking.bare);
    shrink_settings(&shrinking, effort);
    // A smaller module may need fewer flags, and then more of the module can go.
    do {
        if (mutator->shrink && !shrinking.stopped)
            mutator->shrink(mutator, &shrinking.bare, effort, offer_module, &shrinking);
    } while (effort == SHRINK_THOROUGH && shrink_settings(&shrinking, effort));
    buffer_free(&shrinking.bare);
    buffer_free(&shrinking.candidate);
}
