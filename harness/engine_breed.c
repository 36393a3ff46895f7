// Chooses the parent and the mutation of the next mutant.
#include "harness/engine_state.h"
#include "harness/libfuzzer.h"

enum {
    BYTE_MUTANT_SIZE_MAX = 32 << 10,
    STACK_ON_INVALID_PERCENT = 30,
    SETTINGS_ALONE_ODDS = 3, // of the mutants whose settings change
};

// libFuzzer stacks each mutation on the last. That is wasted on a mutant that crashed, and mostly
// on one that has just become invalid: the next mutant then has the same parent again.
static void choose_parent(Engine *engine, Bytes offered) {
    Offspring *offspring = &engine->offspring;
    if (!bytes_equal(offered, buffer_bytes(&offspring->bytes))) {
        offspring->is_parent_valid = parents_know_valid(&engine->parents, offered);
    } else if (!offspring->crashed &&
               (offspring->is_valid || engine->options.byte_mutations ||
                (engine->target->cares != CARES_VALID_ONLY &&
                 random_percent(&engine->random, STACK_ON_INVALID_PERCENT)))) {
        offspring->is_parent_valid = offspring->is_valid;
    } else {
        return;
    }
    buffer_assign(&offspring->parent, offered);
}

static Bytes valid_parent(Engine *engine) {
    const Offspring *offspring = &engine->offspring;
    Bytes other = offspring->is_parent_valid
                      ? (Bytes){0}
                      : parents_pick_valid(&engine->parents, &engine->random);
    return other.size ? other : buffer_bytes(&offspring->parent);
}

static bool apply_mutation(Engine *engine, Bytes donor) {
    Offspring *offspring = &engine->offspring;
    size_t mutation = schedule_pick(engine->schedule, &engine->random, donor.size > 0);
    bool wants_valid = breeder_mutator(engine->breeder)->mutations[mutation].preserving ||
                       engine->target->cares == CARES_VALID_ONLY;
    if (wants_valid && donor.size && !parents_know_valid(&engine->parents, donor))
        donor = parents_pick_valid(&engine->parents, &engine->random);
    Bytes parent = wants_valid ? valid_parent(engine) : buffer_bytes(&offspring->parent);
    if (!breeder_mutate(engine->breeder, mutation, parent, donor, &engine->random,
                        &offspring->draft)) {
        schedule_record(engine->schedule, mutation, &(MutationResult){.applied = false});
        return false;
    }
    offspring->mutation = mutation;
    buffer_assign(&offspring->bytes, buffer_bytes(&offspring->draft));
    return true;
}

static bool breed_one(Engine *engine, Bytes donor) {
    Offspring *offspring = &engine->offspring;
    const Target *target = engine->target;
    bool varies = !engine->options.byte_mutations && target->vary_settings &&
                  random_percent(&engine->random, target->settings_percent);
    // Where the settings decide what is valid, changing them would spoil the mutation's aim.
    bool alone = varies && (target->mix.chooses_environment ||
                            random_one_in(&engine->random, SETTINGS_ALONE_ODDS));
    if (alone || engine->options.byte_mutations) {
        offspring->mutation = breeder_mutator(engine->breeder)->mutation_count;
        buffer_assign(&offspring->bytes, buffer_bytes(&offspring->parent));
    } else if (!apply_mutation(engine, donor)) {
        return false;
    }
    if (engine->options.byte_mutations)
        libfuzzer_mutate_bytes(&offspring->bytes, BYTE_MUTANT_SIZE_MAX);
    if (varies)
        breeder_vary_settings(engine->breeder, &engine->random, &offspring->bytes);
    // The stock tools refuse a file that ends in the middle of a word.
    if (target->language == LANGUAGE_SPIRV)
        buffer_resize(&offspring->bytes, offspring->bytes.size & ~(sizeof(uint32_t) - 1));
    return offspring->bytes.size > 0;
}

bool engine_breed(Engine *engine, Bytes parent, Bytes donor) {
    Litter *litter = &engine->litter;
    size_t tries = engine->target->runs_litters ? REHEARSALS_MAX : 1;
    uint64_t runs_left = engine->options.runs_max - engine->progress->runs;
    choose_parent(engine, parent);
    for (litter->count = 0; tries > 0 && litter->count < runs_left; tries--) {
        if (!breed_one(engine, donor))
            continue;
        litter->mutations[litter->count] = engine->offspring.mutation;
        buffer_assign(&litter->mutants[litter->count++], buffer_bytes(&engine->offspring.bytes));
    }
    return litter->count > 0;
}
