#pragma once

#include "harness/target.h"

extern const Profile mesa_profile;

size_t mesa_select_functions(LibraryFunction *functions, size_t count);
