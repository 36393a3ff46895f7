// Edits that make one module's imports meet another's exports.
#pragma once

#include "base/random.h"
#include "spirv/module.h"

// Both start as the same module. One function or variable becomes an import of `importer`, and
// `exporter` a library that exports it. False if there is none to share.
bool linkage_split(Module *importer, Module *exporter, Random *random);

// Takes the entry points and the exports out, which another module may have under the same names.
void linkage_make_library(Module *module);
// Exports a function of the right type, where there is one, for each that `importer` imports.
void linkage_export_for(Module *exporter, const Module *importer);
