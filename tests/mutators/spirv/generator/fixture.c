#include "tests/mutators/spirv/generator/fixture.h"

#include "mutators/spirv/mutation.h"

#include <criterion/criterion.h>

extern const MutationGroup generator_mutations;

Builder fixture;
MutationMix fixture_mix;

static Module module;
static Random source;
static char environment[ENVIRONMENT_NAME_MAX];
static Buffer bytes;

static void reset_builder(Knowledge *knowledge) {
    fixture = (Builder){.module = &module,
                        .random = &source,
                        .mix = &fixture_mix,
                        .environment = environment,
                        .diagnostic = "",
                        .knowledge = knowledge};
}

void fixture_open(void) {
    fixture_mix = (MutationMix){.chooses_environment = true};
    module_clear(&module, 0);
    reset_builder(knowledge_create(FLAVOUR_ANY));
}

void fixture_close(void) {
    knowledge_destroy(fixture.knowledge);
    module_free(&module);
    buffer_free(&bytes);
}

void fixture_load(Bytes input, const char *name) {
    module_parse(&module, input);
    TEXT_COPY(environment, name);
    reset_builder(fixture.knowledge);
    knowledge_recall(&fixture, input);
}

Bytes fixture_bytes(void) {
    module_write(&module, &bytes);
    return buffer_bytes(&bytes);
}

const Outcome *fixture_validate(void) {
    return validate(fixture_bytes(), environment);
}

bool fixture_is_accepted(void) {
    return fixture_validate()->verdict == VERDICT_ACCEPTED;
}

bool fixture_apply(const char *mutation) {
    for (size_t i = 0; i < generator_mutations.count; i++)
        if (text_equal(generator_mutations.mutations[i].about.name, mutation))
            return generator_mutations.mutations[i].apply(&fixture);
    cr_assert_fail("no mutation is named %s", mutation);
    return false;
}

bool fixture_learn(bool kept) {
    const Outcome *outcome = fixture_validate();
    MutationFeedback feedback = {.is_mutant = true,
                                 .valid = outcome->verdict == VERDICT_ACCEPTED,
                                 .kept = kept,
                                 .message = outcome->message,
                                 .position = outcome->position,
                                 .environment = environment};
    knowledge_end_trial(fixture.knowledge, buffer_bytes(&bytes));
    knowledge_learn(fixture.knowledge, buffer_bytes(&bytes), &feedback);
    return feedback.valid;
}
