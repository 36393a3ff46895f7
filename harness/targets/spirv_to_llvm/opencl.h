// What the OpenCL environment asks of a valid module, in any version of SPIR-V. The validator's own
// environments for OpenCL end at SPIR-V 1.2, and know few of OpenCL's extensions.
#pragma once

#include "spirv/module.h"

bool opencl_allows(const Module *module);
