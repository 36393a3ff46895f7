#include "base/text.h"
#include "harness/targets/link/link.h"
#include "harness/targets/shared/suppressions.h"
#include "spirv/bundle.h"

static bool has_entry_point(Bytes input) {
    Bundle bundle = bundle_split(input);
    Module module = {0};
    bool has_one = false;
    for (size_t i = 0; i < bundle.count && !has_one; i++) {
        module_parse(&module, bundle.modules[i]);
        has_one = module_find(&module, SpvOpEntryPoint) != NULL;
    }
    module_free(&module);
    return has_one;
}

static bool is_program_without_entry_point(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           text_starts_with(fault->complaint->message, "No OpEntryPoint instruction was found") &&
           !strstr(observation->flags, CREATE_LIBRARY) && !has_entry_point(observation->input);
}

static const Suppression NO_ENTRY_POINT = {
    .name = "no-entry-point",
    .target = "link",
    .reason = "The modules have no entry point, and no library was asked for.",
    .covers = is_program_without_entry_point,
};

const Profile link_profile = {
    .writes_spirv = true,
    .suppressions =
        SUPPRESSIONS(&NEWER_THAN_GRAMMAR, &EXTENSION_UNKNOWN_TO_ONE_BUILD, &NO_ENTRY_POINT),
};
