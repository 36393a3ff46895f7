// Chooses the parent and the mutation of the next mutant.
#include "engine/engine_state.h"
#include "engine/libfuzzer.h"

enum {
    BYTE_MUTANT_SIZE_MAX = 32 << 10,
    STACK_ON_INVALID_PERCENT = 30,
    SETTINGS_ALONE_ODDS = 3, // of the mutants whose settings change
};

// libFuzzer stacks each mutation on the last. That is wasted on a mutant that crashed, and mostly
// on one that has just become invalid: the next mutant then has the same parent again.
static void choose_parent(Engine *engine, Bytes offered) {
    CurrentMutant *current = &engine->current;
    if (!bytes_equal(offered, buffer_bytes(&current->bytes))) {
        current->is_parent_valid = corpus_know_valid(&engine->parents, offered);
    } else if (!current->crashed && (current->is_valid || engine->options.byte_mutations ||
                                     (engine->target->cares != CARES_VALID_ONLY &&
                                      random_percent(&engine->random, STACK_ON_INVALID_PERCENT)))) {
        current->is_parent_valid = current->is_valid;
    } else {
        return;
    }
    buffer_assign(&current->parent, offered);
}

static Bytes valid_parent(Engine *engine) {
    const CurrentMutant *current = &engine->current;
    Bytes other = current->is_parent_valid ? (Bytes){0}
                                           : corpus_pick_valid(&engine->parents, &engine->random);
    return other.size ? other : buffer_bytes(&current->parent);
}

static bool apply_mutation(Engine *engine, Bytes donor) {
    CurrentMutant *current = &engine->current;
    size_t mutation = schedule_pick(engine->schedule, &engine->random, donor.size > 0);
    bool wants_valid = input_mutator_base(engine->input_mutator)->mutations[mutation].preserving ||
                       engine->target->cares == CARES_VALID_ONLY;
    if (wants_valid && donor.size && !corpus_know_valid(&engine->parents, donor))
        donor = corpus_pick_valid(&engine->parents, &engine->random);
    Bytes parent = wants_valid ? valid_parent(engine) : buffer_bytes(&current->parent);
    if (!input_mutator_apply(engine->input_mutator, mutation, parent, donor, &engine->random,
                             &current->draft)) {
        schedule_record(engine->schedule, mutation, &(MutationResult){.applied = false});
        return false;
    }
    current->mutation = mutation;
    buffer_assign(&current->bytes, buffer_bytes(&current->draft));
    return true;
}

static bool mutate_once(Engine *engine, Bytes donor) {
    CurrentMutant *current = &engine->current;
    const Target *target = engine->target;
    bool varies = !engine->options.byte_mutations && target->settings_percent &&
                  random_percent(&engine->random, target->settings_percent);
    // Where the settings decide what is valid, changing them would spoil the mutation's aim.
    bool alone = varies && (target->mix.chooses_environment ||
                            random_one_in(&engine->random, SETTINGS_ALONE_ODDS));
    if (alone || engine->options.byte_mutations) {
        current->mutation = input_mutator_base(engine->input_mutator)->mutation_count;
        buffer_assign(&current->bytes, buffer_bytes(&current->parent));
    } else if (!apply_mutation(engine, donor)) {
        return false;
    }
    if (engine->options.byte_mutations)
        libfuzzer_mutate_bytes(&current->bytes, BYTE_MUTANT_SIZE_MAX);
    if (varies)
        input_mutator_vary_settings(engine->input_mutator, &engine->random, &current->bytes);
    // The stock tools refuse a file that ends in the middle of a word.
    if (target->language == LANGUAGE_SPIRV)
        buffer_resize(&current->bytes, current->bytes.size & ~(sizeof(uint32_t) - 1));
    return current->bytes.size > 0;
}

bool engine_mutate(Engine *engine, Bytes parent, Bytes donor) {
    Batch *batch = &engine->batch;
    size_t tries = engine->target->runs_batches ? BATCH_MAX : 1;
    uint64_t runs_left = engine->options.runs_max - engine->progress->runs;
    choose_parent(engine, parent);
    for (batch->count = 0; tries > 0 && batch->count < runs_left; tries--) {
        if (!mutate_once(engine, donor))
            continue;
        batch->mutations[batch->count] = engine->current.mutation;
        buffer_assign(&batch->mutants[batch->count++], buffer_bytes(&engine->current.bytes));
    }
    return batch->count > 0;
}
