#include "base/text.h"
#include "harness/targets/shared/suppressions.h"

static bool is_linked_with_itself(const Observation *observation, const Fault *fault) {
    return strstr(observation->flags, "--twice") &&
           text_starts_with(fault->complaint->message, "No two ");
}

static const Suppression LINKED_WITH_ITSELF = {
    .name = "linked-with-itself",
    .target = "link",
    .reason = "Linking a module with itself repeats whatever must be unique.",
    .covers = is_linked_with_itself,
};

static bool is_no_entry_point(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           TEXT_CONTAINS_ANY(fault->complaint->message, "No OpEntryPoint");
}

static const Suppression NO_ENTRY_POINT = {
    .name = "no-entry-point",
    .target = "link",
    .reason = "The modules have no entry point, and no library was asked for.",
    .covers = is_no_entry_point,
};

const Profile link_profile = {
    .writes_spirv = true,
    .suppressions = SUPPRESSIONS(&EXTENSION_UNKNOWN_TO_ONE_BUILD, &REFUSAL_DECLARES_GAP,
                                 &OUTPUT_OVER_LIMIT, &LINKED_WITH_ITSELF, &NO_ENTRY_POINT),
};
