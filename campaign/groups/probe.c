#include "campaign/groups/probe.h"

#include "base/log.h"
#include "campaign/findings/evidence.h"

const RunResult *probe_run(Probe *probe, const Subject *subject, Bytes bare,
                           const Settings *settings) {
    Error error;
    Observer *observer = tool_cache_observer(probe->tools, subject, &error);
    settings_embed(subject->target->language, bare, settings, &probe->changed);
    const RunResult *result =
        observer ? observer_run(observer, buffer_bytes(&probe->changed), RUN_FULL) : NULL;
    if (result && !result->problem.text[0])
        return result;
    log_verbose("a cause of finding %s could not be checked: %s", probe->finding->id,
                result ? result->problem.text : error.text);
    probe->lacks_verdict = true;
    return NULL;
}

// The tool must do its whole job, since a refusal may come before the place of the fault. A
// suppressed fault with another id is one that the finding's has kept the validator from reaching.
bool probe_is_cured(const Finding *finding, const RunResult *result) {
    return result && result->observation.tool->verdict == VERDICT_ACCEPTED &&
           result->observation.input_validity == VALIDITY_VALID &&
           !evidence_similar_fault(&result->faults, finding->id, finding->kind) &&
           !fault_list_find(&result->suppressed, finding->id);
}
