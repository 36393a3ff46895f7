#include "harness/targets/shared/suppressions.h"
#include "harness/targets/val/suppressions.h"

// What an extension or an option allows changes from release to release, and the core seldom does.
static void classify(const Observation *observation, Fault *fault) {
    if (observation->is_release && is_rejection_by_older(fault) &&
        (module_find(observation->module, SpvOpExtension) || *observation->flags))
        fault->rank = RANK_LOWEST;
}

const Profile val_profile = {
    .is_validator = true,
    .suppressions = SUPPRESSIONS(&NEWER_THAN_GRAMMAR, &RULE_LIFTED, &EXTENSION_UNKNOWN_TO_ONE_BUILD,
                                 &ALLOWED_BY_OPTION),
    .classify = classify,
    // The check that an operand has a type lets these through, and all later checks rely on it.
    .overlooks = {&STRING_AS_VALUE},
};
