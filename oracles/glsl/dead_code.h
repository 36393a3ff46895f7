// SPIRV-Cross leaves an unused result out, but gives it a variable in the stepwise form.
#pragma once

#include "spirv/module.h"

// Writes the valid module without the operations that have no effect. All other ids stay.
void dead_code_remove(Bytes input, Buffer *output);
