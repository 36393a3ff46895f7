// Runs an input under some flags, in process and with the stock tool.
#pragma once

#include "tests/support/tools.h"

typedef struct {
    Subject subject;
    Observer *observer;
} Tool;

Tool tool_open(const char *name);
void tool_close(Tool *tool);

// `flags` as --passes takes them.
Settings settings_of(const Tool *tool, const char *flags);
// Valid until the tool's next run.
const RunResult *run_with(Tool *tool, Bytes input, const char *flags);
// The settings that a stock command line stands for. Spaces separate its words.
Settings settings_of_command(const char *command, const char *target);

// The stock commands end as the run does, and write what it wrote, if it has an output.
const RunResult *expect_stock_equals(Tool *tool, Bytes input, const Settings *settings);
// Likewise for each valid shipped seed under `folder`, `rounds` times with settings as fuzzing
// varies them. `stride` skips seeds. Returns how many of the runs were accepted.
unsigned expect_stock_equals_on_seeds(const char *subject, const char *folder, size_t stride,
                                      unsigned rounds);
