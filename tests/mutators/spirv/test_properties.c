// What holds for all SPIR-V mutations, on the seeds and on anything else.
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>

static const Mutant *any_seed(const Seeds *seeds, Random *random) {
    return &seeds->items[random_below(random, seeds->count)];
}

static void assign(Mutant *mutant, const Mutant *original) {
    buffer_assign(&mutant->bytes, buffer_bytes(&original->bytes));
    TEXT_COPY(mutant->environment, original->environment);
}

Test(seeds, are_small_and_valid_in_their_environments) {
    TextList paths = shipped_seeds("spirv");
    Seeds seeds = seeds_load();
    for (size_t index = 0; index < seeds.count; index++) {
        const Outcome *outcome = validate_mutant(&seeds.items[index]);
        cr_expect_eq(outcome->verdict, VERDICT_ACCEPTED, "%s: %s", paths.items[index],
                     outcome->message);
        cr_expect_leq(seeds.items[index].bytes.size, 8192, "%s", paths.items[index]);
    }
    seeds_free(&seeds);
    text_list_free(&paths);
}

// Accepted mutants take their parents' places, as they would in a corpus.
Test(properties, nine_in_ten_preserving_mutants_are_accepted) {
    enum { TRIES = 60 };
    Mutator *mutator = spirv_mutator();
    Seeds seeds = seeds_load();
    Random random = {2};
    Mutant mutant = {0};
    unsigned all_made = 0;
    unsigned all_accepted = 0;
    for (size_t mutation = 0; mutation < mutator->mutation_count; mutation++) {
        unsigned made = 0;
        unsigned accepted = 0;
        for (unsigned tries = 0; mutator->mutations[mutation].preserving && tries < TRIES;
             tries++) {
            Mutant *parent = &seeds.items[random_below(&random, seeds.count)];
            if (!mutate_once(mutator, mutation, parent, any_seed(&seeds, &random), &random,
                             &mutant))
                continue;
            made++;
            if (validate_mutant(&mutant)->verdict != VERDICT_ACCEPTED)
                continue;
            accepted++;
            if (random_one_in(&random, 8))
                mutants_swap(parent, &mutant);
        }
        cr_expect_geq(2 * accepted, made, "%s: %u of %u", mutator->mutations[mutation].name,
                      accepted, made);
        all_made += made;
        all_accepted += accepted;
    }
    cr_expect_gt(all_made, 1000);
    cr_expect_geq(10 * all_accepted, 9 * all_made, "%u of %u", all_accepted, all_made);
    buffer_free(&mutant.bytes);
    seeds_free(&seeds);
}

// The sanitizers judge most of this. Mutations are stacked, so each meets the others' damage.
Test(properties, any_mutation_takes_any_bytes_and_repeats_exactly) {
    enum { LINEAGES = 500, GENERATIONS = 24, PARENT_SIZE_MAX = 16 << 10 };
    Mutator *mutator = spirv_mutator();
    Seeds seeds = seeds_load();
    Random random = {3};
    Mutant parent = {0}, donor = {0}, mutant = {0}, repeated = {0};
    for (unsigned lineage = 0; lineage < LINEAGES; lineage++) {
        mutants_swap(&donor, &parent);
        assign(&parent, any_seed(&seeds, &random));
        for (unsigned generation = 0; generation < GENERATIONS; generation++) {
            if (random_one_in(&random, 8))
                corrupt(&parent.bytes, &random);
            size_t mutation = random_below(&random, mutator->mutation_count);
            Random same = random;
            if (!mutate_once(mutator, mutation, &parent, &donor, &random, &mutant))
                continue;
            if (!mutate_once(mutator, mutation, &parent, &donor, &same, &repeated) ||
                !bytes_equal(buffer_bytes(&mutant.bytes), buffer_bytes(&repeated.bytes)))
                cr_assert_fail("%s does not repeat", mutator->mutations[mutation].name);
            if (mutant.bytes.size <= PARENT_SIZE_MAX)
                mutants_swap(&parent, &mutant);
        }
    }
    buffer_free(&parent.bytes);
    buffer_free(&donor.bytes);
    buffer_free(&mutant.bytes);
    buffer_free(&repeated.bytes);
    seeds_free(&seeds);
}

Test(properties, noise_of_any_length_gives_mutants_within_the_size_limit) {
    enum { NOISE_MAX = 48, SIZE_LIMIT = 400 };
    Mutator *mutator = spirv_mutator();
    Random random = {4};
    Mutant mutant = {0};
    uint8_t noise[NOISE_MAX];
    size_t made = 0;
    for (size_t size = 0; size <= NOISE_MAX; size++) {
        for (size_t mutation = 0; mutation < mutator->mutation_count; mutation++) {
            for (size_t index = 0; index < size; index++) // short word counts, so that some parses
                noise[index] = (uint8_t)random_below(&random, index % 4 == 0   ? 256
                                                              : index % 4 == 2 ? 4
                                                                               : 1);
            MutationRequest request = {
                mutation, {noise, size}, {noise, size}, SIZE_LIMIT, .environment = ""};
            if (!mutator->mutate(mutator, &request, &random, &mutant))
                continue;
            made++;
            if (mutant.bytes.size > SIZE_LIMIT)
                cr_assert_fail("%s passes the limit", mutator->mutations[mutation].name);
        }
    }
    cr_expect_gt(made, 1000);
    buffer_free(&mutant.bytes);
}
