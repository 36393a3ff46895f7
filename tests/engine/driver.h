// Drives an engine in the place of libFuzzer and of a campaign.
#pragma once

#include "engine/engine.h"

// It keeps nothing, and makes no finding.
EngineHost idle_host(void);
// Makes and runs one mutant, or one batch of them. A new `step` starts a new stack.
void drive_once(Engine *engine, uint64_t step);
