// SPIRV-Cross throws one exception for everything, so only its words tell an honest refusal from an
// error of its own. The phrases were checked against every message of release 1.3.239.
#pragma once

#include <stdbool.h>

bool refusal_asks_for_option(const char *message);
bool refusal_names_missing_feature(const char *message);
bool refusal_names_limit_of_language(const char *message);
bool refusal_names_undefined_operand(const char *message);
bool refusal_names_rule_of_vulkan(const char *message);
bool refusal_may_concern_stage(const char *message);
