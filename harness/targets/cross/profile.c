#include "base/text.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"

static bool is_missing_feature(const Observation *observation, const Fault *fault) {
    return observation->tool->verdict == VERDICT_REJECTED
               ? fault_is(fault, KIND_INTERNAL_ERROR) &&
                     TEXT_CONTAINS_ANY(observation->tool->message, "support", "implement", "equire",
                                       "eed ")
               : text_equal(observation->tool->message, "spirv_cross::CompilerError");
}

static const Suppression MISSING_FEATURE = {
    .name = "missing-feature",
    .target = "cross",
    .reason = "SPIRV-Cross says that it, or the language that it writes, lacks a feature.",
    .covers = is_missing_feature,
};

static bool is_not_for_vulkan(const Observation *observation, const Fault *fault) {
    (void)fault;
    return !input_suits_consumer(observation);
}

static const Suppression NOT_FOR_VULKAN = {
    .name = "not-for-vulkan",
    .target = "cross",
    .reason = "SPIRV-Cross is made for modules that Vulkan allows, and this is none.",
    .covers = is_not_for_vulkan,
};

const Profile cross_profile = {
    .refuses_by_exception = true,
    .consumer_environment = "vulkan1.3",
    .suppressions = SUPPRESSIONS(&ASSERTION_DECLARES_GAP, &REFUSAL_DECLARES_GAP, &MISSING_FEATURE,
                                 &NOT_FOR_VULKAN),
    .doubt = doubt_about_module,
};
