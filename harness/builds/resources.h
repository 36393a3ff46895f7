// Where spvhound's own files and the tools' builds are.
#pragma once

#include "base/files.h"

// A file that ships with the program: the worker, a shim, the seeds.
Path resource_path(const char *name);
// The spvhound program itself.
Path resource_program(void);
// The folder of the builds that scripts/setup and scripts/build-sanitized install.
Path resource_tools_folder(void);
// For what can be made again.
Path resource_cache_folder(void);
