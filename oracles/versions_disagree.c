// This build of the validator accepts a module that another build rejects. The finding belongs to
// the build that accepts, so each disagreement is reported once.
#include "base/text.h"
#include "oracles/disagreements.h"
#include "oracles/message.h"
#include "oracles/noise.h"

bool oracle_versions_disagree(const Observation *observation, Fault *fault) {
    const Peer *peer = &observation->peer;
    if (observation->tool->verdict != VERDICT_ACCEPTED || observation->lacks_feature ||
        !outcome_is(peer->outcome, VERDICT_REJECTED))
        return false;
    const char *message = peer->outcome->message;
    if (!peer->is_newer && noise_is_outdated_rejection(observation, message))
        return false;

    char line[MESSAGE_LINE_SIZE];
    const char *way = peer->is_newer ? "the newer rejects" : "the older rejects";
    TEXT_COPY(fault->kind, KIND_VERSIONS_DISAGREE);
    TEXT_FORMAT(fault->signature, "%s: %s", way, message_gist(message, line));
    TEXT_FORMAT(fault->title, "Accepts what the %s %s rejects: %s",
                peer->is_newer ? "newer" : "older", peer->build, message_headline(message, line));
    TEXT_FORMAT(fault->detail, "%s accepts the module. %s rejects it: %s\n%s", observation->build,
                peer->build, message,
                peer->is_newer ? "That is usually a fix."
                               : "Either a check was lost, or the rule was lifted on purpose.");
    fault->rank = peer->is_newer ? 4 : 1;
    return true;
}
