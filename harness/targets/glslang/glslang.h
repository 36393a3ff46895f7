// glslang, as the judge of GLSL. oracles/glsl/source.h describes its settings.
#pragma once

#include "harness/target.h"

bool glslang_open(const ToolLibrary *library, Error *error);
void glslang_run(const ToolRequest *request, ToolReply *reply);
