#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"

const Profile custom_profile = {
    .suppressions = SUPPRESSIONS(&ASSERTION_DECLARES_GAP),
    .doubt = doubt_about_module,
};
