// A user's adapter: a thin shared object whose one function calls into the library under test.
#pragma once

#include "base/error.h"
#include "harness/builds/build.h"

// If `build->library` is an adapter, it becomes `build->adapter`, and the first library that it
// links takes its place. A file with much code of its own, or with no such library, stays.
bool adapter_look_through(Build *build, Error *error);
