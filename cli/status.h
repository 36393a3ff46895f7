// What a campaign shows while it runs: one live line on a terminal, and plain lines elsewhere.
#pragma once

#include "campaign/campaign.h"

extern const CampaignDisplay STATUS_DISPLAY;
