// Campaign folders with findings that are made to order, by no tool.
#pragma once

#include "tests/support/program.h"

// Stores a new, valid crash of opt@2026.4 with this id and rank 1. `fields` is a JSON object, with
// ' for ", whose fields replace those.
void sample_add(const char *campaign, const char *id, const char *fields);
