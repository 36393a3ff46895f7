#include "harness/targets/shared/suppressions.h"

const Profile dis_profile = {
    .suppressions = SUPPRESSIONS(&EXTENSION_UNKNOWN_TO_ONE_BUILD),
};
