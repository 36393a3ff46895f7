// The outcomes of a regression run as JUnit XML.
#pragma once

#include "campaign/regression/check.h"

bool junit_write(const char *path, const CheckPlan *plan, Error *error);
