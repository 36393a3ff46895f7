// Runs a validator, and hears the checker and the validator's other builds on the same input.
#include "base/hash.h"
#include "harness/observe/observer_state.h"
#include "oracles/noise.h"

// While fuzzing the newest validator, an older one hears one in so many accepted inputs.
enum { PEER_ODDS = 8 };

// Returns whether the peer contradicts the subject in a way that counts.
static bool hear_peer(Observer *observer, Witness *peer, Observation *seen) {
    ToolRequest request = observer_own_request(observer);
    const Outcome *outcome = witness_run(peer, &request, observer->mode);
    observer->result.peer = witness_subject(peer);
    seen->peer = (Peer){.outcome = outcome,
                        .build = peer->subject.build.version,
                        .is_newer = observer->peer_is_newer};
    if (seen->tool->verdict != VERDICT_ACCEPTED || !outcome_is(outcome, VERDICT_REJECTED))
        return false;
    module_parse(&observer->module, seen->input);
    observer_compare_features(observer, peer, seen);
    if (seen->lacks_feature || seen->peer.is_newer)
        return !seen->lacks_feature;
    // Between releases most such rejections come of a rule that was rewritten, of an extension
    // whose grammar came before its rules, or of an option that has come to relax more. In a user's
    // branch each is worth a look.
    seen->peer.is_outdated =
        catalog_is_release(seen->build) &&
        (module_find(&observer->module, SpvOpExtension) || seen->flags[0] ||
         witness_dropped_wording(&observer->witnesses[OWN_VALIDATOR], peer, outcome->message));
    return !noise_is_outdated_rejection(seen, outcome->message);
}

// Only the fuzzing loop samples, and by the input's bytes, so that a run repeats.
static void hear_older_validators(Observer *observer, Observation *seen) {
    bool samples = observer->mode == RUN_QUICK && runner_coverage(observer->runner);
    uint64_t chosen = hash_bytes(seen->input) % (PEER_ODDS * observer->peer_count);
    for (size_t i = 0; i < observer->peer_count; i++)
        if ((!samples || i == chosen) && hear_peer(observer, &observer->first_peer[i], seen))
            return;
}

void observer_observe_validator(Observer *observer, Observation *seen) {
    seen->tool = seen->input_check = observer_run_subject(observer);
    Verdict verdict = seen->tool->verdict;
    if (observer->is_newest_validator) {
        if (verdict == VERDICT_ACCEPTED && observer->peer_count > 0)
            hear_older_validators(observer, seen);
    } else if (verdict != VERDICT_REJECTED || observer->mode == RUN_FULL) {
        hear_peer(observer, observer->first_peer, seen);
        seen->input_check = seen->peer.outcome ? seen->peer.outcome : seen->tool;
    }
    seen->input_validity = seen->input_check->input_validity;
    if (verdict == VERDICT_ACCEPTED || seen->input_validity == VALIDITY_VALID)
        observer_consult_checker(observer, seen);
}
