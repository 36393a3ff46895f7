// Runs a validator, and hears the checker and the validator's other builds on the same input.
#include "base/hash.h"
#include "harness/examiner_state.h"
#include "oracles/noise.h"

// While fuzzing the newest validator, an older one hears one in so many accepted inputs.
enum { PEER_ODDS = 8 };

// Returns whether the peer contradicts the subject in a way that counts.
static bool hear_peer(Examiner *examiner, Witness *peer, Observation *seen) {
    ToolRequest request = examiner_own_request(examiner);
    const Outcome *outcome = witness_run(peer, &request, examiner->patience);
    examiner->result.peer = witness_subject(peer);
    seen->peer = (Peer){.outcome = outcome,
                        .build = peer->subject.build.version,
                        .is_newer = examiner->peer_is_newer};
    if (seen->tool->verdict != VERDICT_ACCEPTED || !outcome_is(outcome, VERDICT_REJECTED))
        return false;
    module_parse(&examiner->module, seen->input);
    examiner_compare_features(examiner, peer, seen);
    if (seen->lacks_feature || seen->peer.is_newer)
        return !seen->lacks_feature;
    // Between releases most such rejections come of a rule that was rewritten, of an extension
    // whose grammar came before its rules, or of an option that has come to relax more. In a user's
    // branch each is worth a look.
    seen->peer.is_outdated =
        catalog_is_release(seen->build) &&
        (module_find(&examiner->module, SpvOpExtension) || seen->flags[0] ||
         witness_dropped_wording(&examiner->witnesses[OWN_VALIDATOR], peer, outcome->message));
    return !noise_is_outdated_rejection(seen, outcome->message);
}

// Only the fuzzing loop samples, and by the input's bytes, so that a run repeats.
static void hear_older_validators(Examiner *examiner, Observation *seen) {
    bool samples = examiner->patience == PATIENCE_QUICK && runner_coverage(examiner->runner);
    uint64_t chosen = hash_bytes(seen->input) % (PEER_ODDS * examiner->peer_count);
    for (size_t i = 0; i < examiner->peer_count; i++)
        if ((!samples || i == chosen) && hear_peer(examiner, &examiner->first_peer[i], seen))
            return;
}

void examiner_observe_validator(Examiner *examiner, Observation *seen) {
    seen->tool = seen->input_check = examiner_run_subject(examiner);
    Verdict verdict = seen->tool->verdict;
    if (examiner->is_newest_validator) {
        if (verdict == VERDICT_ACCEPTED && examiner->peer_count > 0)
            hear_older_validators(examiner, seen);
    } else if (verdict != VERDICT_REJECTED || examiner->patience == PATIENCE_FULL) {
        hear_peer(examiner, examiner->first_peer, seen);
        seen->input_check = seen->peer.outcome ? seen->peer.outcome : seen->tool;
    }
    seen->input_validity = seen->input_check->input_validity;
    if (verdict == VERDICT_ACCEPTED || seen->input_validity == VALIDITY_VALID)
        examiner_consult_checker(examiner, seen);
}
