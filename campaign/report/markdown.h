// A finding as a bug report, ready to paste.
#pragma once

#include "campaign/document.h"

void report_markdown(const json_t *record, Buffer *text);
