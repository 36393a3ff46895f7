// Compares a target's table with what its stock programs say that they take.
#pragma once

#include "harness/builds/catalog.h"

// Names as the help spells them.
typedef struct {
    TextList taken;
    TextList omitted;  // on purpose: see option_omission()
    TextList unknown;  // the table has no word on them
    TextList unlisted; // rows that the build should have, and its help lacks
} HelpComparison;

// Fails if a program is not installed or lists no option. Free the comparison either way.
bool help_compare(const Subject *subject, HelpComparison *comparison, Error *error);
void help_comparison_free(HelpComparison *comparison);
