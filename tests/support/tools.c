#include "tests/support/tools.h"
