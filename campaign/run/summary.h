// summary.json: what the latest campaign in a folder did. docs/formats.md lists the fields.
#pragma once

#include "campaign/campaign.h"
#include "campaign/groups/group.h"

// Adds a point to each workload's timeline, if one is due or if it is the last.
void summary_sample(Campaign *campaign, bool is_last);
// Sets the campaign's own figures: all but the findings.
void summary_add_figures(json_t *summary, const Campaign *campaign);
// Sets the figures of a target's entry that follow from its counts.
void summary_derive(json_t *entry);
// Groups the folder's findings, adds them and its suppressions, and writes the summary and the
// report.
bool summary_write(json_t *summary, const char *folder, Error *error);

// The live findings that the folder's summary shows a finished run to have reported.
TextList summary_reported_ids(const char *folder);
// Their findings have only the fields that a summary holds.
GroupList summary_groups(const json_t *summary);
