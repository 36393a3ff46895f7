#include "campaign/groups/causes.h"

#include "campaign/findings/evidence.h"
#include "campaign/findings/place.h"
#include "campaign/groups/cause_key.h"
#include "campaign/groups/complaints.h"
#include "campaign/groups/misuse.h"
#include "campaign/groups/other_passes.h"
#include "campaign/groups/symptoms.h"
#include "mutators/input_features/constructs.h"
#include "mutators/input_features/input_feature.h"

static bool is_cured_by_undoing(Probe *probe, const InputFeature *feature) {
    Buffer ordinary = {0};
    input_feature_undo(feature, buffer_bytes(&probe->bare), &ordinary);
    const RunResult *result =
        probe_run(probe, probe->subject, buffer_bytes(&ordinary), &probe->settings);
    buffer_free(&ordinary);
    return probe_is_cured(probe->finding, result);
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

// The variants of a pass, such as a partial unrolling, share the code that goes wrong.
static void probe_miscompiled_features(Probe *probe) {
    Finding *finding = probe->finding;
    const Profile *profile = probe->subject->target->profile;
    const PassOversight *each = profile ? profile->pass_miscompiles : NULL;
    for (; each && each->pass && !finding->needs.count; each++) {
        if (!text_starts_with(place_pass(finding).text, each->pass) ||
            !input_feature_find(each->feature, buffer_bytes(&probe->bare), NULL))
            continue;
        text_list_add(&finding->needs, each->feature->name);
        cause_add(finding, each->pass, each->feature->name,
                  path_format("in both, %s miscompiles %s", each->pass, each->feature->name));
    }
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
    if (text_equal(probe->finding->kind, KIND_WRONG_CODE))
        probe_miscompiled_features(probe);
    probe_pass_oversights(probe);
    probe_other_passes(probe);
}

static bool is_complaint(const Finding *finding) {
    if (!finding->input_valid)
        return text_equal(finding->kind, KIND_ACCEPTS_INVALID);
    return text_equal(finding->kind, KIND_INVALID_OUTPUT) ||
           text_equal(finding->kind, KIND_UNCOMPILABLE_OUTPUT);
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
        if (is_complaint(finding))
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
