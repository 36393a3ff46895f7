// The part of the adapter that needs Vulkan's headers. Its source is in shim_parts/vulkan.
#pragma once

#include "harness/exec/tool.h"

#define STAGE_COMPILING "creating the pipeline"
#define STAGE_GENERATING "generating machine code"
#define STAGE_RUNNING "running the shader"

typedef bool MesaOpen(const ToolLibrary *library, Error *error);
// Compiles every compute, vertex and fragment shader of a module that is valid for Vulkan. It runs
// driver_entry() on each standard input that has a verdict, or else on the words in the request's
// `extra`. The output is the records of oracles/wrong_code/driver_record.h.
typedef void MesaRun(const ToolRequest *request, ToolReply *reply);

MesaOpen mesa_shim_open;
MesaRun mesa_shim_run;
