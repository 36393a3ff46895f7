// Stock commands of several steps, as one run of sh.
#pragma once

#include "base/text.h"
#include "harness/build.h"

typedef struct {
    const char *program;
    // Shell text. "$in" and "$out" are the input and the output, and "$out.NAME" is scratch.
    const char *arguments;
} ChainStep;

// As Target.stock_command. The steps stop at the first that fails, and a step's death by a signal
// becomes the shell's own. Paths are passed as arguments, never as shell text.
bool command_chain(const Build *build, const ChainStep *steps, size_t step_count, const char *input,
                  const char *output, TextList *command);
