// The row of a target whose folder could not be compiled. It has no build, so its findings and
// regression entries are treated as those of any tool that is not installed.
#pragma once

#include "harness/target.h"

#define TARGET_NOT_BUILT(target_name, lacking_headers)                                             \
    {                                                                                              \
        .name = (target_name), .summary = "not in this build of spvhound",                         \
        .family = (target_name), .libraries = {"none"}, .entry_symbol = "none",                    \
        .install_hint = "install " lacking_headers ", then build again"                            \
    }
