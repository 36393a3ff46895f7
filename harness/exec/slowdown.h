// How many times slower than a release a build runs. Its time limits grow by that.
#pragma once

#include "harness/builds/build.h"

// It is read from the code and not timed, so that a loaded machine changes no verdict.
unsigned slowdown_of(const Build *build);
