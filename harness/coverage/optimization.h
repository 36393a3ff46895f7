// Tells from a library's code how it was compiled.
#pragma once

#include "harness/coverage/library.h"

// As by -O0. It needs neither symbols nor debug information.
bool library_is_unoptimized(Library *library);
