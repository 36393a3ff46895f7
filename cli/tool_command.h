// A stock tool's own command line after "--", as repro, reduce and regress --add take it.
#pragma once

#include "cli/arguments.h"

// Like arguments_parse(). A tool's command becomes the --target, --env, --passes and --with that
// mean the same, and its first input an operand, or the value of an --add that stands before "--".
bool tool_command_parse(Arguments *arguments, const Option *options, int count, char **words,
                        Error *error);
