// Results as text for a terminal.
#pragma once

#include "campaign/document.h"

// What summary.json says, and the command that reproduces the top finding.
void print_summary(const json_t *summary, const char *folder);
// A record's "builds".
void print_builds(const json_t *record);
// Each line of `text`, after `indent` spaces.
void print_indented(int indent, const char *text);
// A word of a command line, after a space.
void print_word(const char *word);
