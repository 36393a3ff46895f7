// Reads options by a target's table: from an input, from --passes, and from a command line.
#pragma once

#include "harness/target.h"

// An input's settings are text from a stranger, or meant for another target. This keeps what the
// table knows, in the table's spelling. `known` must not be `given`.
void options_keep_known(const Target *target, const Settings *given, Settings *known);

// Replaces the flags with those of `text`, which is split as a shell would split it. Dashes are
// optional, and commas separate options too.
bool options_parse_text(const Target *target, const char *text, Settings *settings, Error *error);

// Adds the stock tool's arguments, which start at `first`, to `settings` and `inputs`. If `refused`
// is given, an option that cannot be taken goes there and is no failure.
bool options_parse_arguments(const Target *target, const TextList *arguments, size_t first,
                             Settings *settings, TextList *inputs, TextList *refused, Error *error);
