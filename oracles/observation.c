#include "oracles/observation.h"

#include "base/text.h"

ReferenceTool *observation_reference(const Observation *observation, const char *role) {
    for (size_t i = 0; i < observation->references.count; i++)
        if (text_equal(observation->references.items[i]->role, role))
            return observation->references.items[i];
    return NULL;
}

const Outcome *observation_validate(const Observation *observation, Bytes module,
                                    const char *environment, const char *flags) {
    ReferenceTool *validator = observation_reference(observation, ROLE_VALIDATOR);
    ReferenceRequest request = {.input = module, .environment = environment, .flags = flags};
    return validator ? validator->run(validator, &request) : NULL;
}

const Outcome *observation_run_baseline(const Observation *observation) {
    ReferenceTool *baseline = observation_reference(observation, ROLE_BASELINE);
    return baseline->run(baseline, &(ReferenceRequest){.input = observation->input,
                                                       .environment = observation->environment,
                                                       .flags = observation->flags});
}
