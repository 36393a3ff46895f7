// Drops the settings that do not matter.
#pragma once

#include "harness/target.h"

// Whether the input still does what it should under these settings.
typedef bool (*SettingsTest)(void *context, const Settings *settings);

// Tries without each flag; if `is_thorough`, also without each item of a list, each optional value,
// and the environment. `settings` follows what the test accepts. Returns whether anything went.
bool options_shrink(const Target *target, Settings *settings, bool is_thorough, SettingsTest test,
                    void *context);
