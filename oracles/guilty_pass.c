#include "oracles/guilty_pass.h"

typedef struct {
    const Observation *observation;
    ReferenceTool *optimizer;
    const Outcome *optimized;
    const Outcome *check;
} Search;

// The adapter takes the number of passes to run as its extra input.
static bool is_invalid_after(Search *search, uint32_t pass_count) {
    const Observation *observation = search->observation;
    ReferenceRequest request = {observation->input, observation->environment, observation->flags,
                                .extra = {(const uint8_t *)&pass_count, sizeof pass_count}};
    search->optimized = search->optimizer->run(search->optimizer, &request);
    if (!outcome_is(search->optimized, VERDICT_ACCEPTED))
        return false;
    // Before the last pass, a module need only be as valid as the input.
    bool is_final = pass_count >= search->optimized->position;
    search->check =
        observation_validate(observation, search->optimized->output, observation->environment,
                             is_final ? observation->output_flags : observation->input_flags);
    return outcome_is(search->check, VERDICT_REJECTED);
}

void guilty_pass_find(const Observation *observation, GuiltyPass *guilty) {
    Search search = {observation,
                     .optimizer = observation_reference(observation, ROLE_PASS_RUNNER)};
    if (!search.optimizer || observation->input_validity != VALIDITY_VALID)
        return;
    if (is_invalid_after(&search, 0)) {
        *guilty = (GuiltyPass){"a mere load and save", search.check};
        return;
    }
    if (!outcome_is(search.optimized, VERDICT_ACCEPTED))
        return;
    uint32_t valid_after = 0;
    uint32_t invalid_after = search.optimized->position;
    while (invalid_after - valid_after > 1) {
        uint32_t middle = (valid_after + invalid_after) / 2;
        bool is_wrong = is_invalid_after(&search, middle) ||
                        (search.optimized && verdict_is_crash(search.optimized->verdict));
        *(is_wrong ? &invalid_after : &valid_after) = middle;
    }
    if (is_invalid_after(&search, invalid_after))
        *guilty = (GuiltyPass){search.optimized->stage, search.check};
}
