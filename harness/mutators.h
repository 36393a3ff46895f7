// Gives a subject the mutators of its language.
#pragma once

#include "harness/catalog.h"

Mutator *mutators_open(const Subject *subject, Error *error);
