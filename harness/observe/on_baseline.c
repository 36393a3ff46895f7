#include "harness/observe/on_baseline.h"

static bool has_kind(const FaultList *faults, const char *kind) {
    FOR_EACH_FAULT (fault, faults)
        if (fault_is(fault, kind))
            return true;
    return false;
}

bool run_shows_like(const RunResult *result, const char *kind, bool is_crash) {
    return verdict_is_crash(result->observation.tool->verdict) ||
           (!is_crash && (has_kind(&result->faults, kind) || has_kind(&result->suppressed, kind)));
}

static bool has_run(const RunResult *result) {
    const Observation *seen = &result->observation;
    bool lacks_gate = outcome_is(seen->tool, VERDICT_GATED) && !seen->input_check;
    return !seen->tool->did_not_run && !lacks_gate && !run_lacks_helper(result);
}

static const RunResult *run_baseline(Observer *baseline, RunResult *result, RunMode mode) {
    // A run that takes about as long as the limit is past it in one build, and not in the next.
    // So a hang is new only if the baseline stays within the far lower limits of a quick run.
    bool is_slow = verdict_is_exhaustion(result->observation.tool->verdict);
    const RunResult *other = observer_run_with(baseline, result->observation.input,
                                               &result->settings, is_slow ? RUN_QUICK : mode);
    if (has_run(other))
        return result->baseline = other;
    fail(&result->problem, "the baseline could not run: %s", other->problem.text);
    observation_reference(&result->observation, ROLE_BASELINE)->cannot_start = true;
    return NULL;
}

void on_baseline_decide(Observer *baseline, RunResult *result, RunMode mode) {
    const RunResult *other = result->faults.count ? run_baseline(baseline, result, mode) : NULL;
    for (size_t i = 0; other && i < result->faults.count; i++) {
        Fault *fault = &result->faults.items[i];
        bool is_crash = fault_is(fault, verdict_name(result->observation.tool->verdict));
        // An output on which a reference tool gives no verdict is not known to be sound.
        bool is_shown =
            run_shows_like(other, fault->kind, is_crash) || (!is_crash && other->problem.text[0]);
        fault->on_baseline = is_shown ? ANSWER_YES : ANSWER_NO;
    }
}
