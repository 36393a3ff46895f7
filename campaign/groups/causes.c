#include "campaign/groups/causes.h"

#include "base/log.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/place.h"
#include "campaign/groups/cause_key.h"
#include "campaign/groups/complaints.h"
#include "campaign/groups/misuse.h"
#include "campaign/groups/symptoms.h"
#include "mutators/input_features/constructs.h"
#include "mutators/input_features/input_feature.h"
#include "oracles/guilty_pass.h"

#include <string.h>

typedef struct {
    Finding *finding;
    ToolCache *tools;
    const Subject *subject;
    Settings settings;
    Buffer bare; // the input without them
    Buffer changed;
    TextList rare_constructs;
    const char *construct; // the first of them, or words for none
    bool has_overlooked_feature;
    bool lacks_verdict;
} Probe;

// The settings go inside, as in the finding's input, so that nothing else differs. NULL if the run
// proves nothing.
static const RunResult *run(Probe *probe, const Subject *subject, Bytes bare,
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
static bool is_cured(const Finding *finding, const RunResult *result) {
    return result && result->observation.tool->verdict == VERDICT_ACCEPTED &&
           result->observation.input_validity == VALIDITY_VALID &&
           !evidence_similar_fault(&result->faults, finding->id, finding->kind) &&
           !fault_list_find(&result->suppressed, finding->id);
}

static bool is_cured_by_undoing(Probe *probe, const InputFeature *feature) {
    Buffer ordinary = {0};
    input_feature_undo(feature, buffer_bytes(&probe->bare), &ordinary);
    const RunResult *result = run(probe, probe->subject, buffer_bytes(&ordinary), &probe->settings);
    buffer_free(&ordinary);
    return is_cured(probe->finding, result);
}

static bool is_overlooked(const Profile *profile, const InputFeature *feature) {
    for (size_t i = 0; profile && i < OVERLOOKED_MAX; i++)
        if (profile->overlooks[i] == feature)
            return true;
    return false;
}

static const char *tool_at_fault(const Target *target, const InputFeature *feature) {
    return is_overlooked(target->profile, feature) && target->profile->overlooks_through
               ? target->profile->overlooks_through
               : target->name;
}

// One feature may trip different code in different ways, so it is evidence only within one pass or
// function. A constant or a pointer must also be an operand of the same thing.
static void add_feature(Probe *probe, const InputFeature *feature, const char *name,
                        bool is_tool_wide) {
    Finding *finding = probe->finding;
    bool is_undone = input_feature_can_be_undone(feature);
    Path place = place_pass(finding);
    bool is_with_crashes =
        evidence_is_crash(finding->kind) || (feature->roles & INPUT_FEATURE_JOINS_CRASHES);
    if (is_tool_wide)
        place = path_format("%s (%s)", tool_at_fault(probe->subject->target, feature),
                            is_with_crashes ? "crashes" : finding->kind);
    else if (!*place.text)
        place = path_format("%s", place_function(finding));
    if (*place.text && !is_tool_wide && is_undone)
        place = path_format("%s, on %s", place.text, probe->construct);
    text_list_add(&finding->needs, name);
    // Wrong code is already told apart by its operation, and its other constructs only show it.
    if (*place.text && (is_tool_wide || !text_equal(finding->kind, KIND_WRONG_CODE)))
        cause_add(finding, place.text, name,
                  path_format("in %s, %s %s", place.text,
                              is_undone ? "both go away once the input no longer has"
                                        : "neither reduces to an input without",
                              name));
}

static void probe_feature(Probe *probe, const InputFeature *feature, const char *particulars) {
    bool is_everywhere = is_overlooked(probe->subject->target->profile, feature) &&
                         !((feature->roles & INPUT_FEATURE_CRASHES_APART) &&
                           evidence_is_crash(probe->finding->kind));
    bool is_undone = input_feature_can_be_undone(feature);
    // Without reduction, undoing much of an input may hide the fault by chance.
    if (!probe->finding->reduced && (!is_everywhere || !is_undone || feature->particulars))
        return;
    // Invalid input has no ordinary form.
    if (!probe->finding->input_valid && (!is_everywhere || is_undone))
        return;
    if (is_undone && !is_cured_by_undoing(probe, feature))
        return;
    Path name = is_everywhere && *particulars ? path_format("%s (%s)", feature->name, particulars)
                                              : path_format("%s", feature->name);
    // An input with two of them may need one only to show the other, and would join both groups.
    if (is_everywhere && probe->has_overlooked_feature) {
        text_list_add(&probe->finding->needs, name.text);
        return;
    }
    probe->has_overlooked_feature |= is_everywhere;
    add_feature(probe, feature, name.text,
                is_everywhere || (feature->roles & INPUT_FEATURE_IS_UNWRITTEN));
}

static void probe_features(Probe *probe) {
    Buffer particulars = {0};
    for (const InputFeature *const *each = input_features(probe->subject->target->language); *each;
         each++) {
        buffer_resize(&particulars, 0);
        if (((*each)->roles & INPUT_FEATURE_IS_EVIDENCE) &&
            input_feature_find(*each, buffer_bytes(&probe->bare), &particulars))
            probe_feature(probe, *each, buffer_text(&particulars));
    }
    buffer_free(&particulars);
}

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
    const RunResult *result = run(probe, &sibling, buffer_bytes(&probe->bare), &settings);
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
    const RunResult *result = run(probe, probe->subject, buffer_bytes(&probe->bare), &fewer);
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

// What a pass cannot handle may crash it once the module has been saved and loaded again.
static void add_crashes_after_loading(Finding *finding, const RunResult *reloaded) {
    FOR_EACH_FAULT (fault, &reloaded->faults)
        if (evidence_is_crash(fault->kind) && *fault->signature)
            cause_add(finding, fault->kind, fault->signature,
                      path_format("the last pass alone crashes in the same way on either module, "
                                  "as the passes before it leave that"));
}

// If the last pass does well on the module that the others write, the pass before it leaves
// something wrong in memory, such as an analysis that it has outdated.
static void probe_state_between_passes(Probe *probe) {
    size_t flag_count = settings_flag_count(&probe->settings);
    const Profile *profile = probe->subject->target->profile;
    const RunResult *result =
        flag_count > 1 && profile && profile->flags_with_passes
            ? run(probe, probe->subject, buffer_bytes(&probe->bare), &probe->settings)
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
    Fault earlier;
    fault_set_culprit(&earlier, before->stage);
    Settings settings;
    Buffer saved = {0};
    settings_extract(seen->language, before->output, &settings, &saved);
    TEXT_COPY(settings.environment, seen->environment);
    TEXT_COPY(settings.flags, profile->flags_with_passes(seen, last->stage));
    const RunResult *reloaded = run(probe, probe->subject, buffer_bytes(&saved), &settings);
    if (is_cured(probe->finding, reloaded))
        cause_add(probe->finding, earlier.culprit, "what it leaves in memory",
                  path_format("both go away if the module is saved and loaded again after %s",
                              earlier.culprit));
    else if (reloaded)
        add_crashes_after_loading(probe->finding, reloaded);
    buffer_free(&saved);
}

static void probe_pass_oversights(Probe *probe) {
    const Profile *profile = probe->subject->target->profile;
    const PassOversight *each = profile ? profile->pass_oversights : NULL;
    for (; each && each->pass && !probe->finding->needs.count; each++)
        if (text_equal(place_pass(probe->finding).text, each->pass) &&
            input_feature_find(each->feature, buffer_bytes(&probe->bare), NULL))
            add_feature(probe, each->feature, each->feature->name, false);
}

static void probe_reduced(Probe *probe) {
    const SharedCode *shared = probe->subject->target->shared_code;
    probe_pass_oversights(probe);
    probe_state_between_passes(probe);
    if (evidence_is_crash(probe->finding->kind))
        probe_earlier_passes(probe);
    else
        for (size_t i = 0; i < SHARED_CODE_MAX && shared[i].target; i++)
            probe_shared_code(probe, &shared[i]);
}

void causes_find(Finding *finding, ToolCache *tools, const Subject *subject) {
    Probe probe = {.finding = finding, .tools = tools, .subject = subject};
    finding_clear_causes(finding);
    settings_extract(subject->target->language, buffer_bytes(&finding->input), &probe.settings,
                     &probe.bare);
    if (!constructs_list(subject->target->language, buffer_bytes(&probe.bare),
                         &probe.rare_constructs))
        text_list_free(&probe.rare_constructs);
    probe.construct = probe.rare_constructs.count ? probe.rare_constructs.items[0] : NO_CONSTRUCT;
    // Each run of a hang takes seconds.
    if (!finding_is_hang(finding)) {
        probe_features(&probe);
        if (finding->reduced && finding->input_valid)
            probe_reduced(&probe);
        else if (finding->reduced)
            misuse_add_flaw(finding, subject->target, buffer_bytes(&probe.bare));
        symptoms_add_causes(finding, subject->target, &probe.rare_constructs);
        if (finding->input_valid && (text_equal(finding->kind, KIND_INVALID_OUTPUT) ||
                                     text_equal(finding->kind, KIND_UNCOMPILABLE_OUTPUT)))
            complaints_add_causes(finding, subject->target, buffer_bytes(&probe.bare),
                                  &probe.rare_constructs);
        if (finding->reduced && finding->input_valid)
            misuse_add_doubt(finding, subject->target);
    }
    finding->probed = !probe.lacks_verdict;
    text_list_free(&probe.rare_constructs);
    buffer_free(&probe.changed);
    buffer_free(&probe.bare);
}
