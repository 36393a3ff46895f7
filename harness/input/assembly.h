// Converts between SPIR-V and its text, with the newest SPIRV-Tools here.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "harness/input/settings.h"

// The line between the modules of a bundle.
#define ASSEMBLY_MODULE_MARKER "; spvhound-next-module"
#define ASSEMBLY_NEXT_MODULE "\n" ASSEMBLY_MODULE_MARKER "\n"

// The header comments give the version and, as spirv-dis writes them, the id bound; with a bound,
// numeric ids are kept. Without a version it takes the one under which the validator gets
// furthest, and says so in `guessed_version` if that is given.
bool assembly_to_binary(Bytes text, Buffer *binary, bool *guessed_version, Error *error);
// As spirv-as would with these options, whatever the header comments say.
bool assembly_to_binary_with(Bytes text, const Settings *settings, Buffer *binary, Error *error);

typedef enum { ASSEMBLY_FRIENDLY_NAMES, ASSEMBLY_RAW_IDS } AssemblyStyle;
bool assembly_from_binary(Bytes binary, AssemblyStyle style, Buffer *text, Error *error);

// Text that assembles to the same module, but for the generator word. False if there is none.
bool assembly_exact_text(Bytes binary, Buffer *text);
