// What makes a corpus entry a likely parent.
#include "engine/corpus.h"
#include "engine/feedback/rarity.h"

#include <criterion/criterion.h>

enum { NEAR_UNREACHED = 1, FAR_FROM_UNREACHED = 2 };

static unsigned arm_count;

static void arm(Feedback *feedback, uint32_t key) {
    (void)feedback, (void)key;
    arm_count++;
}

static double nearness(const Feedback *feedback, uint32_t key) {
    (void)feedback;
    return key == NEAR_UNREACHED;
}

static const FeedbackSource SOURCE = {.arm = arm, .nearness = nearness};
static const FeedbackSource *const SOURCES[] = {&SOURCE, NULL};

Test(rarity, only_the_mutants_of_other_entries_make_a_feature_common) {
    Feedback feedback = {.sources = SOURCES};
    FeatureList own = {&(Feature){0, NEAR_UNREACHED}, 1, 1},
                other = {&(Feature){0, FAR_FROM_UNREACHED}, 1, 1};
    feedback_disarm(&feedback, feature_list_view(&own));
    rarity_watch(&feedback, &own);
    double fresh = rarity_promise(&feedback, &own);
    cr_expect_gt(fresh, 0);
    cr_expect_eq(rarity_promise(&feedback, &other), 0);

    feedback.parent = &own;
    for (int i = 0; i < 100; i++)
        feedback_add(&feedback, NEAR_UNREACHED);
    cr_expect_eq(rarity_promise(&feedback, &own), fresh);
    cr_expect_eq(feedback.fresh.count, 0);

    feedback.parent = &other;
    feedback_add(&feedback, NEAR_UNREACHED);
    cr_expect_eq(rarity_promise(&feedback, &own), fresh / 2);
    arm_count = 0;
    for (int i = 0; i < 100; i++)
        feedback_add(&feedback, NEAR_UNREACHED);
    cr_expect_eq(rarity_promise(&feedback, &own), 0);
    cr_expect_lt(arm_count, 10, "a common feature must stop costing breakpoints");
    feedback_free(&feedback);
}

Test(energy, rises_with_promise_and_yield_and_falls_with_size_and_vain_tries) {
    const CorpusEntry plain = {.number = 1, .promise = 1, .input.size = 500, .yield = {40, 1}};
    CorpusEntry promising = plain, fruitful = plain, large = plain, tried = plain, later = plain;
    promising.promise = 4;
    fruitful.yield.kept = 3;
    large.input.size = 9000;
    tried.yield.mutants = 400;
    later.number = 1000;
    double usual = corpus_entry_energy(&plain);
    cr_expect_gt(corpus_entry_energy(&promising), usual);
    cr_expect_gt(corpus_entry_energy(&fruitful), usual);
    cr_expect_lt(corpus_entry_energy(&large), usual);
    cr_expect_lt(corpus_entry_energy(&tried), usual);
    cr_expect_eq(corpus_entry_energy(&later), usual, "a resumed corpus loads in another order");
}
