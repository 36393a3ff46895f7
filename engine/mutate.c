// Chooses the parent and the mutation of the next mutant.
#include "base/hash.h"
#include "engine/engine_state.h"
#include "engine/feedback/rarity.h"

enum {
    BYTE_MUTANT_SIZE_MAX = 32 << 10,
    STACK_ON_INVALID_PERCENT = 30,
    BORROWED_SETTINGS_PERCENT = 35,
    SETTINGS_ALONE_ODDS = 3, // of the mutants whose settings change
    BOUNDARY_PERCENT = 25,   // of the mutants of an aimed stack
    // An aimed parent has the flags that it takes to get there, so it changes them less often.
    AIMED_SETTINGS_ODDS = 3,
};

// Entries change as they are used. This seldom, an update costs each pick a few entries' worth.
static void update_energies(Engine *engine) {
    enum { ENTRIES_PER_PICK = 4 };
    Corpus *corpus = &engine->corpus;
    if (engine->options.no_feedback ||
        ++engine->picks_since_update * ENTRIES_PER_PICK < corpus->count)
        return;
    engine->picks_since_update = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        CorpusEntry *entry = corpus->entries[i];
        entry->promise =
            entry->has_trimmed_copy ? 0 : rarity_promise(&engine->feedback, &entry->features);
    }
    corpus_update_energies(corpus);
    aiming_update(engine->aiming, corpus);
}

// Without any entry, the parent is libFuzzer's own first input.
static void start_stack(Engine *engine, Bytes offered) {
    CurrentMutant *current = &engine->current;
    update_energies(engine);
    CorpusEntry *aimed = aiming_pick(engine->aiming, &engine->corpus, &engine->random);
    CorpusEntry *entry = current->stack_entry =
        aimed ? aimed : corpus_pick(&engine->corpus, &engine->random);
    current->is_aimed = aimed != NULL;
    current->is_parent_valid = entry && entry->is_valid;
    buffer_assign(&current->parent, entry ? buffer_bytes(&entry->input) : offered);
}

// Stacking is wasted on a mutant that crashed, and mostly on one that has just become invalid.
static bool is_worth_stacking_on(Engine *engine) {
    const CurrentMutant *current = &engine->current;
    return !current->crashed && (current->is_valid || engine->options.byte_mutations ||
                                 (engine->target->cares != CARES_VALID_ONLY &&
                                  random_percent(&engine->random, STACK_ON_INVALID_PERCENT)));
}

// Unless it starts a stack or stacks on the last mutant, the next mutant has the same parent again.
static void choose_parent(Engine *engine, Bytes offered) {
    CurrentMutant *current = &engine->current;
    if (!bytes_equal(offered, buffer_bytes(&current->bytes))) {
        if (!current->failed_offer || current->failed_offer != hash_bytes(offered))
            start_stack(engine, offered);
    } else if (is_worth_stacking_on(engine)) {
        current->is_parent_valid = current->is_valid;
        buffer_assign(&current->parent, offered);
    }
}

static bool apply_mutation(Engine *engine, Bytes donor) {
    CurrentMutant *current = &engine->current;
    size_t mutation = schedule_pick(engine->schedule, &engine->random, donor.size > 0);
    bool wants_valid = input_mutator_base(engine->input_mutator)->mutations[mutation].preserving ||
                       engine->target->cares == CARES_VALID_ONLY;
    if (wants_valid && donor.size && !corpus_has_valid(&engine->corpus, donor)) {
        const CorpusEntry *valid = corpus_pick_valid(&engine->corpus, &engine->random);
        donor = valid ? buffer_bytes(&valid->input) : (Bytes){0};
    }
    CorpusEntry *substitute = wants_valid && !current->is_parent_valid
                                  ? corpus_pick_valid(&engine->corpus, &engine->random)
                                  : NULL;
    Bytes parent = buffer_bytes(substitute ? &substitute->input : &current->parent);
    if (!input_mutator_apply(engine->input_mutator, mutation, parent, donor, &engine->random,
                             &current->draft)) {
        schedule_record(engine->schedule, mutation, &(MutationResult){.applied = false});
        return false;
    }
    current->origin = (MutantOrigin){mutation, substitute ? substitute : current->stack_entry};
    buffer_assign(&current->bytes, buffer_bytes(&current->draft));
    return true;
}

// Trimming has left each entry the flags that it needs, such as a pass and those that set it up.
static void change_settings(Engine *engine) {
    Buffer *mutant = &engine->current.bytes;
    bool may_borrow = !engine->target->mix.chooses_environment && !engine->options.no_feedback;
    const CorpusEntry *lender =
        may_borrow ? aiming_pick(engine->aiming, &engine->corpus, &engine->random) : NULL;
    if (may_borrow && !lender && random_percent(&engine->random, BORROWED_SETTINGS_PERCENT))
        lender = corpus_pick(&engine->corpus, &engine->random);
    if (!lender ||
        !input_mutator_borrow_settings(engine->input_mutator, buffer_bytes(&lender->input), mutant))
        input_mutator_vary_settings(engine->input_mutator, &engine->random, mutant);
}

static bool try_boundary_value(Engine *engine) {
    CurrentMutant *current = &engine->current;
    Random *random = &engine->random;
    if (!current->is_aimed || engine->options.byte_mutations ||
        !random_percent(random, BOUNDARY_PERCENT) ||
        !input_mutator_boundary_value(engine->input_mutator, buffer_bytes(&current->parent),
                                      aiming_hints(engine->aiming, random), random,
                                      &current->draft))
        return false;
    size_t own = input_mutator_base(engine->input_mutator)->mutation_count;
    current->origin = (MutantOrigin){own + OWN_MUTATION_BOUNDARY, current->stack_entry};
    buffer_assign(&current->bytes, buffer_bytes(&current->draft));
    return true;
}

static bool mutate_once(Engine *engine, Bytes donor) {
    CurrentMutant *current = &engine->current;
    const Target *target = engine->target;
    if (try_boundary_value(engine))
        return true;
    bool varies = !engine->options.byte_mutations && target->settings_percent &&
                  random_percent(&engine->random, target->settings_percent) &&
                  (!current->is_aimed || random_one_in(&engine->random, AIMED_SETTINGS_ODDS));
    // Where the settings decide what is valid, changing them would spoil the mutation's aim.
    bool alone = varies && (target->mix.chooses_environment ||
                            random_one_in(&engine->random, SETTINGS_ALONE_ODDS));
    if (alone || engine->options.byte_mutations) {
        current->origin = (MutantOrigin){input_mutator_base(engine->input_mutator)->mutation_count,
                                         current->stack_entry};
        buffer_assign(&current->bytes, buffer_bytes(&current->parent));
    } else if (!apply_mutation(engine, donor)) {
        return false;
    }
    if (engine->options.byte_mutations)
        libfuzzer_mutate_bytes(&current->bytes, BYTE_MUTANT_SIZE_MAX);
    const Mutator *mutator = input_mutator_base(engine->input_mutator);
    bool is_new = current->origin.mutation < mutator->mutation_count &&
                  mutator->mutations[current->origin.mutation].ignores_input;
    if (varies || (is_new && target->settings_percent && !target->mix.chooses_environment))
        change_settings(engine);
    // The stock tools refuse a file that ends in the middle of a word.
    if (target->language == LANGUAGE_SPIRV)
        buffer_resize(&current->bytes, current->bytes.size & ~(sizeof(uint32_t) - 1));
    return current->bytes.size > 0;
}

bool engine_mutate(Engine *engine, Bytes offered, Bytes donor) {
    Batch *batch = &engine->batch;
    size_t tries = engine->target->runs_batches ? BATCH_MAX : 1;
    uint64_t runs_left = engine->options.runs_max - engine->progress->runs;
    choose_parent(engine, offered);
    for (batch->count = 0; tries > 0 && batch->count < runs_left; tries--) {
        if (!mutate_once(engine, donor))
            continue;
        batch->origins[batch->count] = engine->current.origin;
        buffer_assign(&batch->mutants[batch->count++], buffer_bytes(&engine->current.bytes));
    }
    engine->current.failed_offer = batch->count ? 0 : hash_bytes(offered);
    return batch->count > 0;
}
