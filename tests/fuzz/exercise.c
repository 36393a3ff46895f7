#include "tests/fuzz/fuzz.h"

#include "base/hash.h"

enum { CHAIN_LENGTH = 4, SIZE_LIMIT = 16 << 10, SHRINK_ODDS = 8, CANDIDATES_MAX = 48 };

typedef struct {
    Random *random;
    unsigned candidates;
    Buffer accepted;
} Judge;

static ShrinkAnswer judge_at_random(void *context, Bytes candidate) {
    Judge *judge = context;
    if (++judge->candidates > CANDIDATES_MAX)
        return SHRINK_STOP;
    if (!random_one_in(judge->random, 6))
        return SHRINK_REJECT;
    buffer_assign(&judge->accepted, candidate);
    return SHRINK_ACCEPT;
}

static void shrink(Mutator *mutator, Buffer *input, Random *random) {
    Judge judge = {.random = random};
    buffer_assign(&judge.accepted, buffer_bytes(input));
    mutator->shrink(mutator, input, random_one_in(random, 2) ? SHRINK_QUICK : SHRINK_THOROUGH,
                    judge_at_random, &judge);
    REQUIRE(bytes_equal(buffer_bytes(input), buffer_bytes(&judge.accepted)));
    buffer_free(&judge.accepted);
}

void exercise_mutator(Mutator *mutator, Bytes input) {
    static const char *const environments[] = {"", "vulkan1.1", "vulkan1.3", "opencl2.2"};
    Random random = {hash_bytes(input)};
    Mutant mutant = {0};
    Buffer current = {0};
    buffer_assign(&current, input);
    for (unsigned step = 0; step < CHAIN_LENGTH; step++) {
        MutationRequest request = {.mutation = random_below(&random, mutator->mutation_count),
                                   .input = step ? buffer_bytes(&current) : input,
                                   .donor = input,
                                   .max_size = SIZE_LIMIT,
                                   .environment = RANDOM_ITEM(&random, environments)};
        if (!mutator->mutate(mutator, &request, &random, &mutant))
            continue;
        REQUIRE(mutant.bytes.size <= SIZE_LIMIT);
        buffer_assign(&current, buffer_bytes(&mutant.bytes));
    }
    if (random_one_in(&random, SHRINK_ODDS))
        shrink(mutator, &current, &random);
    buffer_free(&mutant.bytes);
    buffer_free(&current);
}
