// summary.json: what the latest campaign in a folder did. docs/formats.md lists the fields.
#pragma once

#include "campaign/campaign.h"

// Adds a point to each workload's timeline, if one is due or if it is the last.
void summary_sample(Campaign *campaign, bool is_last);
// Sets the campaign's own figures: all but the findings.
void summary_add_figures(json_t *summary, const Campaign *campaign);
// Sets the figures of a target's entry that follow from its counts.
void summary_derive(json_t *entry);
// Sets "counts" and "findings" from a list of findings' records.
void summary_add_findings(json_t *summary, const json_t *records);
