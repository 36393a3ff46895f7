#include "campaign/campaign.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/shared_memory.h"
#include "campaign/baseline/standing.h"
#include "campaign/findings/damaged.h"
#include "campaign/findings/triage.h"
#include "campaign/interrupt.h"
#include "campaign/regression/known.h"
#include "campaign/run/seeds.h"
#include "campaign/run/summary.h"
#include "campaign/run/supervisor.h"
#include "harness/builds/registry.h"

#include <stdlib.h>

// Builds of one target share a corpus, and what one of them has no use for another may need.
static bool is_only_user_of_corpus(const CampaignOptions *options, const Subject *subject) {
    const SubjectList *fuzzed = &options->subjects;
    bool is_only = true;
    for (const Subject *other = fuzzed->items; other < fuzzed->items + fuzzed->count; other++)
        is_only &= other == subject || other->target != subject->target;
    TextList others = {0};
    registry_names(&others);
    SubjectList builds = {0};
    catalog_installed(subject->target, &builds);
    for (const Subject *other = builds.items; other && other < builds.items + builds.count; other++)
        text_list_add(&others, other->build.version);
    for (size_t i = 0; i < others.count; i++)
        is_only &=
            text_equal(others.items[i], subject->build.version) ||
            !path_exists(
                shard_coverage_path(options->folder, subject->target->name, others.items[i]).text);
    text_list_free(&others);
    subject_list_free(&builds);
    return is_only;
}

static bool add_known_ids(Campaign *campaign, const char *folder, Error *error) {
    RegressionCorpus corpus;
    bool read = regression_read(folder, &corpus, error);
    for (size_t i = 0; read && i < campaign->workload_count; i++)
        regression_known_ids(&corpus, campaign->workloads[i].subject,
                             &campaign->workloads[i].known_ids);
    regression_free(&corpus);
    return read;
}

static bool open_workloads(Campaign *campaign, SharedMemory *memory, Error *error) {
    const CampaignOptions *options = campaign->options;
    if (!shared_memory_create(memory, options->subjects.count * sizeof(SharedState), error))
        return false;
    campaign->workload_count = options->subjects.count;
    campaign->workloads = memory_zeroed(campaign->workload_count, sizeof(Workload));
    for (size_t i = 0; i < campaign->workload_count; i++) {
        const Subject *subject = &options->subjects.items[i];
        campaign->workloads[i] = (Workload){.subject = subject,
                                            .seeds = &campaign->seeds[i],
                                            .shared = (SharedState *)memory->data + i,
                                            .prunes = is_only_user_of_corpus(options, subject),
                                            .timeline = json_array()};
    }
    for (size_t i = 0; i < options->known_folders.count; i++)
        if (!add_known_ids(campaign, options->known_folders.items[i], error))
            return false;
    return true;
}

static void close_workloads(Campaign *campaign) {
    for (size_t i = 0; i < campaign->workload_count; i++) {
        text_list_free(&campaign->workloads[i].known_ids);
        json_decref(campaign->workloads[i].timeline);
        aim_destroy(campaign->workloads[i].aim);
    }
    free(campaign->workloads);
}

static bool gather_seeds(Campaign *campaign, Error *error) {
    const CampaignOptions *options = campaign->options;
    for (size_t i = 0; options->with_shipped_seeds && i < campaign->workload_count; i++) {
        Workload *workload = &campaign->workloads[i];
        if (!seeds_gather_shipped(workload->subject, &campaign->seeds[i], &workload->seeds_too_new,
                                  error))
            return false;
    }
    return seeds_gather(&options->subjects, &options->seed_paths, campaign->seeds, error);
}

static bool check_baselines(const Campaign *campaign, Error *error) {
    for (size_t i = 0; i < campaign->workload_count; i++) {
        const Workload *workload = &campaign->workloads[i];
        if (workload->subject->baseline &&
            !standing_check_baseline(workload->subject, workload->seeds, error))
            return false;
    }
    return true;
}

static bool take_aim(Campaign *campaign, Error *error) {
    const TextList *focus = &campaign->options->focus;
    for (size_t i = 0; i < campaign->workload_count; i++) {
        Workload *workload = &campaign->workloads[i];
        if ((workload->subject->baseline || focus->count) &&
            !(workload->aim = aim_create(workload->subject, focus, error)))
            return false;
    }
    for (size_t k = 0; k < focus->count; k++) {
        bool is_found = false;
        for (size_t i = 0; i < campaign->workload_count; i++)
            is_found |= aim_has_function(campaign->workloads[i].aim, focus->items[k]);
        if (!is_found)
            return fail(error,
                        "--focus: no function has '%s' in its name; it may be inlined or "
                        "stripped, and `spvhound coverage` lists the names",
                        focus->items[k]);
    }
    return true;
}

static bool seed_from_damaged(const Campaign *campaign, Error *error) {
    TextList inputs = {0};
    bool done = damaged_findings_move(&campaign->shard, &inputs, error);
    for (size_t i = 0; i < inputs.count; i++) {
        Error unusable;
        if (!seeds_gather(&campaign->options->subjects, &(TextList){&inputs.items[i], 1, 0},
                          campaign->seeds, &unusable))
            log_verbose("%s; it is not used as a seed", unusable.text);
    }
    text_list_free(&inputs);
    return done;
}

static bool has_fuzzed_anything(const Campaign *campaign, Error *error) {
    for (size_t i = 0; i < campaign->workload_count; i++)
        if (!campaign->workloads[i].is_dropped)
            return true;
    return fail(error, "none of the targets could be opened");
}

static bool has_checked_anything(const Campaign *campaign, Error *error) {
    char name[SUBJECT_NAME_MAX];
    for (size_t i = 0; i < campaign->workload_count; i++) {
        const Workload *workload = &campaign->workloads[i];
        const SharedState *shared = workload->shared;
        if (shared->unchecked_runs &&
            shared->unchecked_runs >= shared->progress.runs + shared->progress.upkeep_runs)
            return fail(error, "no run of %s could be checked; --verbose says why",
                        subject_name(workload->subject, name));
    }
    return true;
}

static bool fuzz_and_report(Campaign *campaign, CampaignDisplay display, json_t *summary,
                            Error *error) {
    const char *folder = campaign->shard.root.text;
    if (!supervisor_run(campaign, display.fuzzing, error) ||
        !has_fuzzed_anything(campaign, error) || !has_checked_anything(campaign, error))
        return false;
    display.triaging(campaign);
    TextList reported = summary_reported_ids(folder);
    bool triaged = triage_run(campaign, &reported, error);
    text_list_free(&reported);
    if (!triaged)
        return false;
    summary_add_figures(summary, campaign);
    return summary_write(summary, folder, error);
}

json_t *campaign_run(const CampaignOptions *options, CampaignDisplay display, Error *error) {
    Campaign campaign = {.options = options, .shard.lock = -1};
    json_t *summary = document_create();
    field_set_text(summary, "version", SPVHOUND_VERSION);
    field_set_text(summary, "started", document_now().text);
    campaign.seeds = memory_zeroed(options->subjects.count, sizeof *campaign.seeds);
    SharedMemory shared_states = {0};

    // All that the user names is read first, so that a mistake leaves no folder behind.
    bool done =
        open_workloads(&campaign, &shared_states, error) && gather_seeds(&campaign, error) &&
        check_baselines(&campaign, error) && take_aim(&campaign, error) && interrupt_catch(error) &&
        shard_open(&campaign.shard, options->folder, error) &&
        seed_from_damaged(&campaign, error) && fuzz_and_report(&campaign, display, summary, error);

    shard_close(&campaign.shard, done);
    close_workloads(&campaign);
    shared_memory_destroy(&shared_states);
    for (size_t i = 0; i < options->subjects.count; i++)
        buffer_list_free(&campaign.seeds[i]);
    free(campaign.seeds);
    if (!done)
        json_decref(summary);
    return done ? summary : NULL;
}
