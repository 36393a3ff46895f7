// The validator accepts a module that the checker knows to be invalid.
#include "base/text.h"
#include "oracles/checker/checker.h"
#include "oracles/disagreements.h"
#include "oracles/noise.h"

bool oracle_accepts_invalid(const Observation *observation, Fault *fault) {
    const Breach *breach = observation->breach;
    if (!observation->is_validator || !breach || observation->tool->verdict != VERDICT_ACCEPTED ||
        noise_relaxes_typing(observation->flags))
        return false;
    const Peer *peer = &observation->peer;
    bool is_fixed = peer->is_newer && outcome_is(peer->outcome, VERDICT_REJECTED);

    TEXT_COPY(fault->kind, KIND_ACCEPTS_INVALID);
    TEXT_FORMAT(fault->signature, "%s", breach->rule);
    TEXT_FORMAT(fault->title, "Accepts an invalid %s: %s", breach->instruction,
                breach->requirement);
    TEXT_FORMAT(fault->detail,
                "The validator accepts the module, but instruction %u breaks a rule of %s for %s: "
                "%s.%s%s%s",
                breach->position, breach->source, breach->instruction, breach->requirement,
                is_fixed ? " Build " : "", is_fixed ? peer->build : "",
                is_fixed ? " rejects it." : "");
    fault->rank = is_fixed ? 4 : 2;
    return true;
}
