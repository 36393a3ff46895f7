// One target's output as another's input, with the real tools.
#include "base/hash.h"
#include "base/key_map.h"
#include "engine/input_mutator.h"
#include "mutators/schedule.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

enum { TRIES = 50 };

typedef struct {
    size_t made, valid, distinct;
    uint64_t digest;
} Yield;

// Past the list if there is none.
static size_t find_mutation(const InputMutator *input_mutator, const char *name) {
    const Mutator *mutator = input_mutator_base(input_mutator);
    size_t index = 0;
    while (index < mutator->mutation_count && !text_equal(mutator->mutations[index].name, name))
        index++;
    return index;
}

static Yield feed(const Subject *subject, const char *name) {
    Error error;
    InputMutator *mutator = input_mutator_open(subject, &error);
    Observer *observer = observer_open(subject, false, &error);
    cr_assert(mutator && observer, "%s", error.text);
    size_t mutation = find_mutation(mutator, name);
    cr_assert_lt(mutation, input_mutator_base(mutator)->mutation_count, "no %s", name);
    TextList seeds = shipped_seeds(subject->target->seed_folders[0]);
    Yield yield = {0};
    KeyMap seen = {0};
    Random random = {1};
    Buffer mutant = {0};
    for (size_t i = 0; i < TRIES; i++) {
        Buffer parent = load_input(seeds.items[i % seeds.count]);
        if (input_mutator_apply(mutator, mutation, buffer_bytes(&parent), (Bytes){0}, &random,
                                &mutant)) {
            const RunResult *result = observer_run(observer, buffer_bytes(&mutant), RUN_QUICK);
            uint64_t hash = hash_bytes(buffer_bytes(&mutant));
            yield.made++;
            yield.valid += result->observation.input_validity == VALIDITY_VALID;
            yield.distinct += !(*key_map_at(&seen, hash))++;
            yield.digest = yield.digest * 31 + hash;
        }
        buffer_free(&parent);
    }
    buffer_free(&mutant);
    key_map_free(&seen);
    text_list_free(&seeds);
    observer_close(observer);
    input_mutator_close(mutator);
    return yield;
}

static void check_feed(const char *consumer, const char *producer) {
    const char *target = require_subject(producer).target->name;
    Subject subject = require_subject(consumer);
    Yield yield = feed(&subject, path_format("feed-%s", target).text);
    cr_expect(yield.distinct * 4 >= TRIES && yield.valid * 2 >= yield.made,
              "%s made %zu inputs for %s: %zu distinct, %zu valid", producer, yield.made, consumer,
              yield.distinct, yield.valid);
}

Test(feeding, the_translators_feed_each_other) {
    check_feed("spirv-to-llvm@15", "llvm-to-spirv@15");
    check_feed("llvm-to-spirv@15", "spirv-to-llvm@15");
}

Test(feeding, the_reader_also_gets_what_the_validator_refuses_of_its_writer) {
    Subject subject = require_subject("spirv-to-llvm@23");
    Target checked = *subject.target;
    checked.producers[0].is_unchecked = false;
    size_t made = feed(&subject, "feed-llvm-to-spirv").made;
    subject.target = &checked;
    cr_expect_gt(made, feed(&subject, "feed-llvm-to-spirv").made);
}

Test(feeding, the_backend_feeds_the_validator) {
    check_feed("val", "llc");
}

Test(feeding, the_backend_gets_ir_that_its_release_can_read) {
    check_feed("llc@22", "spirv-to-llvm@15");
    check_feed("llc@22", "mlir-to-llvm@22");
}

Test(feeding, the_mlir_targets_feed_each_other) {
    check_feed("mlir-to-llvm", "mlir-deserializer");
    check_feed("spirv-to-mlir", "mlir-to-llvm");
}

Test(feeding, the_optimizer_feeds_on_the_parent) {
    check_feed("cross", "opt");
}

Test(feeding, the_same_random_seed_gives_the_same_inputs) {
    Subject subject = require_subject("spirv-to-llvm@15");
    Yield first = feed(&subject, "feed-llvm-to-spirv");
    cr_expect_gt(first.made, 0);
    cr_expect_eq(first.digest, feed(&subject, "feed-llvm-to-spirv").digest);
}

Test(feeding, a_producer_that_is_not_installed_adds_no_mutation) {
    Subject subject = require_subject("val");
    Target absent = target_llc, consumer = *subject.target;
    absent.family = NULL;
    consumer.producers[0].target = &absent;
    consumer.producers[1].target = NULL;
    subject.target = &consumer;
    Error error;
    InputMutator *mutator = input_mutator_open(&subject, &error);
    cr_assert(mutator, "%s", error.text);
    cr_expect_eq(find_mutation(mutator, "feed-llc"), input_mutator_base(mutator)->mutation_count);
    input_mutator_close(mutator);
}

Test(feeding, a_producer_that_takes_none_of_its_seeds_makes_nothing) {
    require_subject("opt");
    Subject subject = require_subject("val");
    Target consumer = *subject.target;
    consumer.producers[0] = (Producer){&target_opt, .seed_folders = {"llvm"}, .percent = 50};
    subject.target = &consumer;
    cr_expect_eq(feed(&subject, "feed-opt").made, 0);
}

// The share of the tries that goes to a mutation that costs ten runs, beside one that costs one.
static double costly_share(unsigned cheap_odds, unsigned costly_odds) {
    enum { PICKS = 40000 };
    const Mutation mutations[] = {{"cheap", .weight = 1}, {"costly", .weight = 1, .extra_cost = 9}};
    Mutator mutator = {.mutations = mutations, .mutation_count = 2};
    Schedule *schedule = schedule_create(&mutator, &(MutationMix){0});
    Random random = {1};
    size_t costly = 0;
    for (int i = 0; i < PICKS; i++) {
        size_t pick = schedule_pick(schedule, &random, false);
        bool pays = random_one_in(&random, pick ? costly_odds : cheap_odds);
        schedule_record(schedule, pick, &(MutationResult){.applied = true, .new_blocks = pays});
        costly += pick;
    }
    schedule_destroy(schedule);
    return (double)costly / PICKS;
}

Test(feeding, the_schedule_weighs_yield_against_cost) {
    cr_expect_float_eq(costly_share(50, 5), 1.0 / 11, 0.02);
    cr_expect_lt(costly_share(50, 50), 0.03);
}
