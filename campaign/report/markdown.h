// A finding as a bug report, ready to paste.
#pragma once

#include "campaign/findings/finding.h"

void report_markdown(const Finding *finding, Buffer *text);
