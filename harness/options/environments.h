// The target environments of SPIRV-Tools, under which every target's SPIR-V is validated.
#pragma once

#include "harness/options/table.h"

// As the `choices` of an option.
extern const char SPIRV_ENVIRONMENTS[];
bool spirv_environment_is_known(const char *name);

#define TARGET_ENV_OPTION                                                                          \
    .name = "--target-env", .role = OPTION_IS_ENVIRONMENT, .kind = VALUE_CHOICE,                   \
    .choices = SPIRV_ENVIRONMENTS
