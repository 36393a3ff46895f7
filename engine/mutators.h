// Gives a subject the mutators of its language.
#pragma once

#include "harness/builds/catalog.h"

Mutator *mutators_open(const Subject *subject, Error *error);
