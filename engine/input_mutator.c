#include "engine/input_mutator.h"

#include "base/log.h"
#include "base/memory.h"
#include "engine/feeding/feeding_mutator.h"
#include "engine/mutators.h"
#include "engine/substituting_mutator.h"
#include "harness/input/binary_ir.h"
#include "harness/options/shrink.h"
#include "harness/options/vary.h"

#include <stdlib.h>

// A mutant may be this large, or this much larger than its parent.
enum { MUTANT_SIZE_USUAL = 32 << 10, MUTANT_GROWTH_MAX = 4 << 10 };

struct InputMutator {
    Subject subject;
    const Target *target;
    Mutator *mutator;
    Buffer bare;
    Buffer bare_donor;
    Mutant mutant;
    Dictionary *dictionary; // read when a mutation first uses it
    ReachedBlocks reached;
};

static InputMutator *wrap(const Subject *subject, Mutator *mutator) {
    if (!mutator)
        return NULL;
    InputMutator *input_mutator = memory_zeroed(1, sizeof *input_mutator);
    input_mutator->subject = *subject;
    input_mutator->target = subject->target;
    input_mutator->mutator = mutator;
    return input_mutator;
}

InputMutator *input_mutator_open(const Subject *subject, Error *error) {
    return wrap(subject, feeding_mutator_wrap(subject, mutators_open(subject, error)));
}

InputMutator *input_mutator_open_unfed(const Subject *subject, Error *error) {
    return wrap(subject, mutators_open(subject, error));
}

void input_mutator_close(InputMutator *input_mutator) {
    if (!input_mutator)
        return;
    input_mutator->mutator->destroy(input_mutator->mutator);
    buffer_free(&input_mutator->bare);
    buffer_free(&input_mutator->bare_donor);
    buffer_free(&input_mutator->mutant.bytes);
    dictionary_destroy(input_mutator->dictionary);
    free(input_mutator);
}

const Mutator *input_mutator_base(const InputMutator *input_mutator) {
    return input_mutator->mutator;
}

static Bytes without_settings(const InputMutator *input_mutator, Bytes input, Settings *settings,
                              Buffer *bare) {
    settings_extract(input_mutator->target->language, input, settings, bare);
    return buffer_bytes(bare);
}

static TripleKind triple_of(const Target *target, const Settings *settings) {
    return target->triple ? target->triple(settings) : (TripleKind){0};
}

void input_mutator_follow(InputMutator *input_mutator, ReachedBlocks reached) {
    input_mutator->reached = reached;
}

void input_mutator_use_comparisons(InputMutator *input_mutator, const ComparisonMap *comparisons) {
    input_mutator->mutator = substituting_mutator_wrap(
        input_mutator->mutator, input_mutator->target->language, comparisons);
}

static Tokens draw_tokens(InputMutator *input_mutator, Random *random) {
    if (!input_mutator->dictionary) {
        Error error;
        Library *library = library_open(input_mutator->subject.build.library, &error);
        if (!library) {
            log_verbose("no dictionary: %s", error.text);
            return (Tokens){0};
        }
        input_mutator->dictionary = dictionary_read(library, input_mutator->target);
        library_close(library);
    }
    return dictionary_draw(input_mutator->dictionary, input_mutator->reached, random);
}

bool input_mutator_apply(InputMutator *input_mutator, size_t mutation, Bytes parent, Bytes donor,
                         Random *random, Buffer *mutant) {
    Mutator *mutator = input_mutator->mutator;
    Settings settings;
    size_t grown = parent.size + MUTANT_GROWTH_MAX;
    MutationRequest request = {.mutation = mutation,
                               .max_size = grown > MUTANT_SIZE_USUAL ? grown : MUTANT_SIZE_USUAL,
                               .environment = settings.environment};
    if (mutator->mutations[mutation].needs_donor)
        request.donor =
            without_settings(input_mutator, donor, &settings, &input_mutator->bare_donor);
    request.input = without_settings(input_mutator, parent, &settings, &input_mutator->bare);
    if (input_mutator->target->environment)
        TEXT_COPY(settings.environment, input_mutator->target->environment);
    request.triple = triple_of(input_mutator->target, &settings);
    if (mutator->mutations[mutation].uses_tokens)
        request.tokens = draw_tokens(input_mutator, random);
    TEXT_COPY(input_mutator->mutant.environment, settings.environment);
    if (!mutator->mutate(mutator, &request, random, &input_mutator->mutant))
        return false;
    TEXT_COPY(settings.environment, input_mutator->mutant.environment);
    settings_embed(input_mutator->target->language, buffer_bytes(&input_mutator->mutant.bytes),
                   &settings, mutant);
    return mutant->size && !bytes_equal(buffer_bytes(mutant), parent);
}

bool input_mutator_boundary_value(InputMutator *input_mutator, Bytes parent, BoundaryHints hints,
                                  Random *random, Buffer *mutant) {
    Language language = input_mutator->target->language;
    Settings settings;
    Bytes bare = without_settings(input_mutator, parent, &settings, &input_mutator->bare);
    Buffer *changed = &input_mutator->mutant.bytes;
    return !is_binary_ir(bare) && boundary_value_apply(language, bare, hints, random, changed) &&
           settings_embed(language, buffer_bytes(changed), &settings, mutant) &&
           !bytes_equal(buffer_bytes(mutant), parent);
}

void input_mutator_vary_settings(InputMutator *input_mutator, Random *random, Buffer *input) {
    Settings settings;
    Bytes bare =
        without_settings(input_mutator, buffer_bytes(input), &settings, &input_mutator->bare);
    options_vary(&input_mutator->subject, bare, random, &settings);
    settings_embed(input_mutator->target->language, bare, &settings, input);
}

bool input_mutator_borrow_settings(InputMutator *input_mutator, Bytes lender, Buffer *input) {
    const Target *target = input_mutator->target;
    Settings own, borrowed;
    settings_extract(target->language, lender, &borrowed, NULL);
    Bytes bare = without_settings(input_mutator, buffer_bytes(input), &own, &input_mutator->bare);
    TEXT_COPY(borrowed.environment, own.environment);
    const OptionTable *table = target->options;
    if (text_equal(borrowed.flags, own.flags) ||
        triple_of(target, &borrowed).flavour != triple_of(target, &own).flavour ||
        (table && table->allows_change && !table->allows_change(&own, &borrowed)))
        return false;
    return settings_embed(target->language, bare, &borrowed, input);
}

bool input_mutator_learn(InputMutator *input_mutator, Bytes input, MutationFeedback feedback) {
    if (!input_mutator->mutator->learn)
        return false;
    Settings settings;
    Bytes bare = without_settings(input_mutator, input, &settings, &input_mutator->bare);
    if (bare.size < input.size && input_mutator->target->language == LANGUAGE_SPIRV &&
        feedback.position > settings_instructions_before(bare))
        feedback.position--;
    feedback.environment = settings.environment;
    return input_mutator->mutator->learn(input_mutator->mutator, bare, &feedback);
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

// A shader stays a shader, and a kernel a kernel.
static bool offer_settings(void *context, const Settings *settings) {
    Shrinking *shrinking = context;
    const Target *target = shrinking->target;
    return triple_of(target, settings).flavour == triple_of(target, &shrinking->settings).flavour &&
           offer(shrinking, buffer_bytes(&shrinking->bare), settings) == SHRINK_ACCEPT;
}

// Returns whether anything went.
static bool shrink_settings(Shrinking *shrinking, ShrinkEffort effort) {
    return options_shrink(shrinking->target, &shrinking->settings, effort == SHRINK_THOROUGH,
                          offer_settings, shrinking);
}

void input_mutator_shrink(InputMutator *input_mutator, Buffer *input, ShrinkEffort effort,
                          ShrinkTest test, void *context) {
    Mutator *mutator = input_mutator->mutator;
    Shrinking shrinking = {
        .target = input_mutator->target, .test = test, .context = context, .best = input};
    without_settings(input_mutator, buffer_bytes(input), &shrinking.settings, &shrinking.bare);
    shrink_settings(&shrinking, effort);
    // A smaller module may need fewer flags, and then more of the module can go.
    do {
        if (mutator->shrink && !shrinking.stopped)
            mutator->shrink(mutator, &shrinking.bare, effort, offer_module, &shrinking);
    } while (effort == SHRINK_THOROUGH && shrink_settings(&shrinking, effort));
    buffer_free(&shrinking.bare);
    buffer_free(&shrinking.candidate);
}
