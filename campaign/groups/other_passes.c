#include "campaign/groups/other_passes.h"

#include "campaign/findings/evidence.h"
#include "campaign/groups/cause_key.h"
#include "mutators/input_features/input_feature.h"
#include "oracles/guilty_pass.h"

#include <string.h>

// A title has the pass before its colon, and the message or the operation after it.
static bool has_same_complaint(const Finding *finding, const Fault *fault) {
    const char *ours = strchr(finding->symptom, ':'), *theirs = strchr(fault->title, ':');
    return fault_is(fault, finding->kind) && ours && theirs && text_equal(ours, theirs);
}

static void probe_shared_code(Probe *probe, const SharedCode *shared) {
    Subject sibling = *probe->subject;
    if (shared->target != sibling.target &&
        !catalog_sibling(probe->subject, shared->target, &sibling))
        return;
    Settings settings = probe->settings;
    TEXT_COPY(settings.flags, shared->flags);
    const RunResult *result = probe_run(probe, &sibling, buffer_bytes(&probe->bare), &settings);
    if (!result)
        return;
    FOR_EACH_FAULT (fault, &result->faults)
        if (has_same_complaint(probe->finding, fault) && !text_equal(fault->id, probe->finding->id))
            cause_add(probe->finding, fault->kind, fault->signature,
                      path_format("%s %s alone shows the same fault on either input",
                                  shared->target->name, shared->flags));
}

// Reduction has kept the earlier passes, so the crash needs what they do.
static void probe_earlier_passes(Probe *probe) {
    Settings fewer = probe->settings;
    size_t count = settings_flag_count(&fewer);
    const Profile *profile = probe->subject->target->profile;
    if (count < 2 || !profile || !profile->flags_with_passes)
        return;
    settings_remove_flag(&fewer, count - 1);
    const RunResult *result = probe_run(probe, probe->subject, buffer_bytes(&probe->bare), &fewer);
    if (!result)
        return;
    FOR_EACH_FAULT (fault, &result->faults)
        if (fault_is(fault, KIND_INVALID_OUTPUT))
            cause_add(probe->finding, fault->kind, fault->signature,
                      path_format("%s makes either module invalid in the same way, on which a "
                                  "later pass may crash",
                                  fault->culprit));
        else if (evidence_is_crash(fault->kind) && *fault->signature)
            cause_add(
                probe->finding, fault->kind, fault->signature,
                path_format("the earlier passes alone crash in the same way on either input"));
}

// The keys are those of a crash that does not reduce to an input without the feature.
static void add_features_brought_in(Probe *probe, const char *pass, Bytes before_pass) {
    for (const InputFeature *const *each = input_features(probe->subject->target->language); *each;
         each++)
        if (((*each)->roles & INPUT_FEATURE_IS_EVIDENCE) && !input_feature_can_be_undone(*each) &&
            input_feature_find(*each, before_pass, NULL) &&
            !input_feature_find(*each, buffer_bytes(&probe->bare), NULL))
            cause_add(probe->finding, pass, (*each)->name,
                      path_format("the last pass alone crashes on either module, which has %s by "
                                  "then",
                                  (*each)->name));
}

// What a pass cannot handle may crash it once the module has been saved and loaded again. Where a
// read out of bounds crashes depends on the heap, so the signature alone would not always join.
static void add_crashes_after_loading(Probe *probe, const RunResult *reloaded, const char *pass,
                                      Bytes saved) {
    FOR_EACH_FAULT (fault, &reloaded->faults) {
        if (!evidence_is_crash(fault->kind) || !*fault->signature)
            continue;
        cause_add(probe->finding, fault->kind, fault->signature,
                  path_format("the last pass alone crashes in the same way on either module, as "
                              "the passes before it leave that"));
        add_features_brought_in(probe, pass, saved);
    }
}

// If the last pass does well on the module that the others write, the pass before it leaves
// something wrong in memory, such as an analysis that it has outdated.
static void probe_state_between_passes(Probe *probe) {
    size_t flag_count = settings_flag_count(&probe->settings);
    const Profile *profile = probe->subject->target->profile;
    const RunResult *result =
        flag_count > 1 && profile && profile->flags_with_passes
            ? probe_run(probe, probe->subject, buffer_bytes(&probe->bare), &probe->settings)
            : NULL;
    if (!result)
        return;
    const Observation *seen = &result->observation;
    const Outcome *loaded = run_first_passes(seen, seen->input, seen->flags, 0);
    uint32_t total = outcome_is(loaded, VERDICT_ACCEPTED) ? loaded->position : 0;
    const Outcome *before = total > 1 && total <= flag_count
                                ? run_first_passes(seen, seen->input, seen->flags, total - 1)
                                : NULL;
    const Outcome *last = outcome_is(before, VERDICT_ACCEPTED)
                              ? run_first_passes(seen, seen->input, seen->flags, total)
                              : NULL;
    if (!last)
        return;
    Fault earlier, later;
    fault_set_culprit(&earlier, before->stage);
    fault_set_culprit(&later, last->stage);
    Settings settings;
    Buffer saved = {0};
    settings_extract(seen->language, before->output, &settings, &saved);
    TEXT_COPY(settings.environment, seen->environment);
    TEXT_COPY(settings.flags, profile->flags_with_passes(seen, last->stage));
    const RunResult *reloaded = probe_run(probe, probe->subject, buffer_bytes(&saved), &settings);
    if (probe_is_cured(probe->finding, reloaded))
        cause_add(probe->finding, earlier.culprit, "what it leaves in memory",
                  path_format("both go away if the module is saved and loaded again after %s",
                              earlier.culprit));
    else if (reloaded)
        add_crashes_after_loading(probe, reloaded, later.culprit, buffer_bytes(&saved));
    buffer_free(&saved);
}

void probe_other_passes(Probe *probe) {
    const SharedCode *shared = probe->subject->target->shared_code;
    probe_state_between_passes(probe);
    if (evidence_is_crash(probe->finding->kind))
        probe_earlier_passes(probe);
    else
        for (size_t i = 0; i < SHARED_CODE_MAX && shared[i].target; i++)
            probe_shared_code(probe, &shared[i]);
}
