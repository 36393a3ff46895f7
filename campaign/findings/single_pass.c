#include "campaign/findings/single_pass.h"

#include "harness/input/settings.h"
#include "oracles/guilty_pass.h"
#include "oracles/profile.h"

static void add_candidate(const Observation *observation, Bytes module, const char *passes,
                          BufferList *candidates) {
    Settings settings;
    Buffer bare = {0}, input = {0};
    settings_extract(observation->language, module, &settings, &bare);
    TEXT_COPY(settings.environment, observation->environment);
    TEXT_COPY(settings.flags, observation->profile->flags_with_passes(observation, passes));
    settings_embed(observation->language, buffer_bytes(&bare), &settings, &input);
    if (!bytes_equal(buffer_bytes(&input), observation->input))
        buffer_list_add(candidates, buffer_bytes(&input));
    buffer_free(&input);
    buffer_free(&bare);
}

static const Outcome *run_passes(const Observation *observation, uint32_t count) {
    return run_first_passes(observation, observation->input, observation->flags, count);
}

static bool is_culprit(const Fault *fault, const char *pass) {
    Fault named;
    fault_set_culprit(&named, pass);
    return text_equal(named.culprit, fault->culprit);
}

void single_pass_candidates(const Observation *observation, const Fault *fault,
                            BufferList *candidates) {
    const Outcome *before =
        observation->profile->flags_with_passes ? run_passes(observation, 0) : NULL;
    uint32_t total = outcome_is(before, VERDICT_ACCEPTED) ? before->position : 0;
    Buffer passes = {0};
    if (total)
        add_candidate(observation, observation->input, "", candidates);
    for (uint32_t count = 1; total > 1 && count <= total && outcome_is(before, VERDICT_ACCEPTED);
         count++) {
        const Outcome *after = run_passes(observation, count);
        if (!after)
            break;
        buffer_printf(&passes, "%s%s", passes.size ? " " : "", after->stage);
        if (after->verdict != VERDICT_ACCEPTED ||
            (is_culprit(fault, after->stage) && !bytes_equal(before->output, after->output))) {
            add_candidate(observation, observation->input, after->stage, candidates);
            add_candidate(observation, before->output, after->stage, candidates);
        }
        before = after;
    }
    Settings own;
    TEXT_COPY(own.flags, observation->flags);
    if (passes.size && total > settings_flag_count(&own))
        add_candidate(observation, observation->input, buffer_text(&passes), candidates);
    buffer_free(&passes);
}
