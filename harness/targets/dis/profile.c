#include "harness/targets/shared/suppressions.h"

const Profile dis_profile = {
    .suppressions = SUPPRESSIONS(&NEWER_THAN_GRAMMAR),
};
