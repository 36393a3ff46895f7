// The seeds and the mutators, against each build's own verifier.
#include "tests/support/ir_fixture.h"

#include <criterion/criterion.h>

enum { TRIES_PER_MUTATION = 15, TRIES_MAX = 400, MUTANT_SIZE_MAX = 1 << 16 };

typedef struct {
    IrFixture fixture;
    TextList seeds;
    Random random;
    Mutant mutant;
} Trial;

static Trial trial_open(const char *subject) {
    Trial trial = {.fixture = ir_fixture_open(subject), .random = {1}};
    trial.seeds = ir_fixture_valid_seeds(&trial.fixture);
    return trial;
}

static void trial_close(Trial *trial) {
    buffer_free(&trial->mutant.bytes);
    text_list_free(&trial->seeds);
    ir_fixture_close(&trial->fixture);
}

static Buffer random_seed(Trial *trial) {
    return load_input(trial->seeds.items[random_below(&trial->random, trial->seeds.count)]);
}

static bool mutate(Trial *trial, size_t mutation, Bytes input) {
    Buffer donor = random_seed(trial);
    MutationRequest request = {mutation, input, buffer_bytes(&donor), MUTANT_SIZE_MAX,
                               .environment = ""};
    Mutator *mutator = trial->fixture.mutator;
    bool applied = mutator->mutate(mutator, &request, &trial->random, &trial->mutant);
    buffer_free(&donor);
    return applied;
}

// NULL if the mutation does not apply to the seed.
static const RunResult *run_mutant(Trial *trial, size_t mutation) {
    Buffer seed = random_seed(trial);
    Settings settings;
    settings_extract(trial->fixture.subject.target->language, buffer_bytes(&seed), &settings, NULL);
    bool applied = mutate(trial, mutation, buffer_bytes(&seed));
    buffer_free(&seed);
    return applied ? observer_run_with(trial->fixture.observer, buffer_bytes(&trial->mutant.bytes),
                                       &settings, RUN_QUICK)
                   : NULL;
}

static void check_seeds(Trial *trial, size_t expected_count) {
    cr_expect_eq(trial->seeds.count, expected_count, "%zu valid seeds", trial->seeds.count);
    for (size_t i = 0; i < trial->seeds.count; i++) {
        const char *path = trial->seeds.items[i];
        Buffer seed = load_input(path);
        const RunResult *result =
            observer_run(trial->fixture.observer, buffer_bytes(&seed), RUN_FULL);
        cr_expect_eq(result->observation.tool->verdict, VERDICT_ACCEPTED, "%s", path);
        cr_expect_not(result->faults.count, "%s: %s", path, first_fault(result).title);
        buffer_free(&seed);
    }
}

static void check_mutations(Trial *trial) {
    const Mutator *mutator = trial->fixture.mutator;
    unsigned all_applied = 0;
    unsigned all_valid = 0;
    for (size_t index = 0; index < mutator->mutation_count; index++) {
        // These requests have no triple, and test_vocabulary.c has shaders.
        if (text_equal(mutator->mutations[index].name, "insert-resource"))
            continue;
        unsigned applied = 0;
        unsigned valid = 0;
        for (int tries = 0; applied < TRIES_PER_MUTATION && tries < TRIES_MAX; tries++) {
            const RunResult *result = run_mutant(trial, index);
            applied += result != NULL;
            valid += result && result->observation.input_validity == VALIDITY_VALID;
        }
        const Mutation *mutation = &mutator->mutations[index];
        cr_expect_eq(applied, TRIES_PER_MUTATION, "%s applied %u times", mutation->name, applied);
        cr_expect(!mutation->preserving || valid * 2 > applied, "%s: %u of %u are valid",
                  mutation->name, valid, applied);
        all_applied += applied;
        all_valid += valid;
    }
    cr_expect_geq(all_valid * 100, all_applied * 70, "%u of %u are valid", all_valid, all_applied);
}

// Older builds cannot read the seeds with opaque pointers or target extension types.
static void check_subject(const char *subject, size_t valid_seed_count) {
    Trial trial = trial_open(subject);
    check_seeds(&trial, valid_seed_count);
    check_mutations(&trial);
    trial_close(&trial);
}

Test(mutations, typed_pointers) {
    check_subject("llvm-to-spirv@14", 11);
}

Test(mutations, both_kinds_of_pointers) {
    check_subject("llvm-to-spirv@15", 13);
}

Test(mutations, newest_translator) {
    check_subject("llvm-to-spirv@23", 14);
}

Test(mutations, kernels_and_shaders) {
    check_subject("llc@22", 16);
}

Test(mutations, both_dialects) {
    check_subject("mlir-to-llvm@22", 15);
}

Test(mutations, the_same_random_seed_gives_the_same_mutants) {
    Buffer mutants[2] = {{0}};
    for (size_t run = 0; run < 2; run++) {
        Trial trial = trial_open("llvm-to-spirv@14");
        for (size_t index = 0; index < trial.fixture.mutator->mutation_count; index++)
            if (run_mutant(&trial, index))
                buffer_append_text(&mutants[run], buffer_text(&trial.mutant.bytes));
        trial_close(&trial);
    }
    cr_expect_gt(mutants[0].size, 0);
    cr_expect(bytes_equal(buffer_bytes(&mutants[0]), buffer_bytes(&mutants[1])));
    buffer_free(&mutants[0]);
    buffer_free(&mutants[1]);
}

// Nesting this deep overflows the stack of either parser.
static void check_parser_crash(const char *subject, const char *head, const char *nesting) {
    enum { DEPTH = 200000 };
    Buffer deep = {0};
    buffer_append_text(&deep, head);
    for (int level = 0; level < DEPTH; level++)
        buffer_append_text(&deep, nesting);
    Trial trial = trial_open(subject);
    const RunResult *result = observer_run(trial.fixture.observer, buffer_bytes(&deep), RUN_FULL);
    cr_expect_eq(result->observation.tool->verdict, VERDICT_STACK_OVERFLOW);
    cr_expect_not(result->faults.count, "%s", first_fault(result).title);
    cr_expect_not(mutate(&trial, 0, buffer_bytes(&deep)));
    const RunResult *next = NULL;
    for (int tries = 0; !next && tries < 10; tries++) // a mutation does not apply to every seed
        next = run_mutant(&trial, 0);
    cr_expect_not_null(next);
    trial_close(&trial);
    buffer_free(&deep);
}

Test(mutations, a_crash_in_llvms_parser_is_no_finding_and_costs_one_mutant) {
    check_parser_crash("llvm-to-spirv@14", "@g = external global ", "{");
}

Test(mutations, a_crash_in_mlirs_parser_is_no_finding_and_costs_one_mutant) {
    check_parser_crash("mlir-to-llvm@22", "#a = ", "[");
}
