// Results as text for a terminal.
#pragma once

#include "campaign/findings/finding.h"
#include "cli/arguments.h"

// What summary.json says, and the command that reproduces the top finding.
void print_summary(const json_t *summary, const char *folder);
void print_builds(const Finding *finding);
// Each line of `text`, after `indent` spaces.
void print_indented(int indent, const char *text);
// A word of a command line, after a space.
void print_word(const char *word);
// The option as often as the user gave it, for a command that is suggested.
void print_options(const Arguments *arguments, const char *name);
