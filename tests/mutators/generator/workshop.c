#include "tests/mutators/generator/workshop.h"

#include "mutators/spirv/mutation.h"

#include <criterion/criterion.h>

extern const MutationGroup generator_mutations;

Builder workshop;
MutationMix workshop_mix;

static Module module;
static Random source;
static char environment[ENVIRONMENT_NAME_MAX];
static Buffer bytes;

static void reset_builder(Knowledge *knowledge) {
    workshop = (Builder){.module = &module,
                         .random = &source,
                         .mix = &workshop_mix,
                         .environment = environment,
                         .complaint = "",
                         .knowledge = knowledge};
}

void workshop_open(void) {
    workshop_mix = (MutationMix){.chooses_environment = true};
    module_clear(&module, 0);
    reset_builder(knowledge_create());
}

void workshop_close(void) {
    knowledge_destroy(workshop.knowledge);
    module_free(&module);
    buffer_free(&bytes);
}

void workshop_load(Bytes input, const char *name) {
    module_parse(&module, input);
    TEXT_COPY(environment, name);
    reset_builder(workshop.knowledge);
    knowledge_recall(&workshop, input);
}

Bytes workshop_bytes(void) {
    module_write(&module, &bytes);
    return buffer_bytes(&bytes);
}

const Outcome *workshop_validate(void) {
    return validate(workshop_bytes(), environment);
}

bool workshop_is_accepted(void) {
    return workshop_validate()->verdict == VERDICT_ACCEPTED;
}

bool workshop_apply(const char *mutation) {
    for (size_t i = 0; i < generator_mutations.count; i++)
        if (text_equal(generator_mutations.mutations[i].about.name, mutation))
            return generator_mutations.mutations[i].apply(&workshop);
    cr_assert_fail("no mutation is named %s", mutation);
    return false;
}

bool workshop_learn(bool kept) {
    const Outcome *outcome = workshop_validate();
    MutationFeedback feedback = {.is_mutant = true,
                                 .valid = outcome->verdict == VERDICT_ACCEPTED,
                                 .kept = kept,
                                 .message = outcome->message,
                                 .position = outcome->position,
                                 .environment = environment};
    knowledge_end_trial(workshop.knowledge, buffer_bytes(&bytes));
    knowledge_learn(workshop.knowledge, buffer_bytes(&bytes), &feedback);
    return feedback.valid;
}
