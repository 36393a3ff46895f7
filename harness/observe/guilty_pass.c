#include "harness/observe/guilty_pass.h"

typedef struct {
    Witness *optimizer;
    Witness *validator;
    ToolRequest request;
    Settings validator_settings;
    RunMode mode;
    const Outcome *optimized;
    const Outcome *check;
} Search;

// The adapter takes the number of passes to run as its extra input.
static bool is_invalid_after(Search *search, uint32_t pass_count) {
    ToolRequest request = search->request;
    request.extra = (Bytes){(const uint8_t *)&pass_count, sizeof pass_count};
    search->optimized = witness_run(search->optimizer, &request, search->mode);
    if (!outcome_is(search->optimized, VERDICT_ACCEPTED))
        return false;
    request =
        (ToolRequest){.input = search->optimized->output, .settings = &search->validator_settings};
    search->check = witness_run(search->validator, &request, search->mode);
    return outcome_is(search->check, VERDICT_REJECTED);
}

void guilty_pass_find(Witness *optimizer, Witness *validator, const ToolRequest *request,
                      RunMode mode, Observation *observation) {
    Search search = {optimizer, validator, *request, .mode = mode};
    TEXT_COPY(search.validator_settings.environment, request->settings->environment);
    if (is_invalid_after(&search, 0)) {
        TEXT_COPY(observation->guilty_pass, "a mere load and save");
        observation->output_check = search.check;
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
    if (is_invalid_after(&search, invalid_after)) {
        TEXT_COPY(observation->guilty_pass, search.optimized->stage);
        observation->output_check = search.check;
    }
}
