#include "oracles/profile.h"

bool input_suits_consumer(const Observation *observation) {
    const Profile *profile = observation->profile;
    if (profile->consumer_allows && !profile->consumer_allows(observation->module))
        return false;
    return !profile->consumer_environment ||
           outcome_is(observation_validate(observation, observation->input,
                                           profile->consumer_environment, observation->input_flags),
                      VERDICT_ACCEPTED);
}
