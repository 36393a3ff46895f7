// A campaign: fuzz, triage, and write the summary and the report.
#pragma once

#include "campaign/document.h"
#include "campaign/run/job.h"

typedef struct {
    SubjectList subjects;
    bool may_drop_subjects; // one that cannot be opened is left out with a notice
    const char *folder;
    TextList seed_paths;
    bool with_shipped_seeds;
    TextList known_folders; // regression corpora, whose faults count as known
    bool is_strict;         // see finding_own_build()
    TextList focus;         // parts of the names of the functions to aim at
    unsigned jobs;
    double seconds;        // 0 for no limit
    double cpu_seconds;    // of all jobs together; 0 for no limit
    double reduce_seconds; // negative for a share of the campaign's own length
    EngineOptions engine;
} CampaignOptions;

// One subject's part in a campaign.
typedef struct {
    const Subject *subject;
    const BufferList *seeds;
    size_t seeds_too_new; // shipped ones that were left out
    TextList known_ids;
    SharedState *shared;
    Aim *aim; // NULL without a baseline or a focus
    bool has_aim_in_reach;
    bool prunes;
    bool is_over; // it has had its runs, or cannot be opened
    bool is_dropped;
    Error why_dropped;
    unsigned jobs_started;
    unsigned jobs_lost;
    double seconds; // that jobs have spent on it
    double cpu_seconds;
    double gain; // lately: the share by which its blocks grew in a second
    json_t *timeline;
} Workload;

typedef struct Campaign Campaign;
struct Campaign {
    const CampaignOptions *options;
    Shard shard;
    BufferList *seeds; // a list for each subject
    Workload *workloads;
    size_t workload_count;
    double seconds; // of fuzzing, so far
};

typedef struct {
    // Several times a second.
    void (*fuzzing)(const Campaign *campaign);
    // Once, when the jobs have stopped.
    void (*triaging)(const Campaign *campaign);
} CampaignDisplay;

// Returns summary.json's contents, or NULL if the campaign could not do its job.
json_t *campaign_run(const CampaignOptions *options, CampaignDisplay display, Error *error);
