// A consumer calls a module malformed, although it is valid for the consumer's environment.
#include "base/text.h"
#include "oracles/disagreements.h"
#include "oracles/doubts.h"
#include "oracles/message.h"
#include "oracles/noise.h"

bool oracle_refuses_valid(const Observation *observation, Fault *fault) {
    const char *message = observation->tool->message;
    if (observation->tool->verdict != VERDICT_REJECTED ||
        observation->input_validity != VALIDITY_VALID || observation->lacks_feature ||
        !outcome_is(observation->consumer_check, VERDICT_ACCEPTED) ||
        !noise_leaves_refusal(message) || doubt_about(observation))
        return false;

    char line[MESSAGE_LINE_SIZE];
    const char *environment = observation->consumer_environment;
    TEXT_COPY(fault->kind, KIND_REFUSES_VALID);
    TEXT_FORMAT(fault->signature, "%s", message_gist(message, line));
    TEXT_FORMAT(fault->title, "Refuses a valid module: %s", message_headline(message, line));
    TEXT_FORMAT(fault->detail,
                "The validator accepts the module%s%s, but the tool refuses it as malformed: %s",
                environment[0] != '\0' ? " for " : "", environment, message);
    fault->rank = 3;
    return true;
}
