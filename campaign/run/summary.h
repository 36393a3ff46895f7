// summary.json: what the latest campaign in a folder did. docs/formats.md lists the fields.
#pragma once

#include "campaign/campaign.h"
#include "campaign/findings/finding.h"

// Adds a point to each workload's timeline, if one is due or if it is the last.
void summary_sample(Campaign *campaign, bool is_last);
// Sets the campaign's own figures: all but the findings.
void summary_add_figures(json_t *summary, const Campaign *campaign);
// Sets the figures of a target's entry that follow from its counts.
void summary_derive(json_t *entry);
// Adds the folder's findings and suppressions, and writes the summary and the report.
bool summary_write(json_t *summary, const char *folder, Error *error);

// The live findings that the folder's summary shows a finished run to have reported.
TextList summary_reported_ids(const char *folder);
uint64_t summary_count(const json_t *summary, Status status);
