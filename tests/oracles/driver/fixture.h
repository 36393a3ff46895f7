// What the tests of the driver share.
#pragma once

#include "oracles/wrong_code/driver.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

Observer *open_observer(const Subject *subject);
// One that saw no input, for its reference tools. It lasts until the observer's next run.
const Observation *idle_observation(Observer *observer);

// A compute shader of one invocation with %in and %out, which point to the first words of bindings
// 0 and 1. `declarations` may use %uint and %float, and `preamble` may begin with capabilities.
Buffer compute_shader(const char *preamble, const char *declarations, const char *body);
