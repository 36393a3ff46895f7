// Reads inputs in the forms that users bring them.
#pragma once

#include "base/error.h"
#include "mutators/mutator.h"

typedef struct {
    Language language;
    Buffer bytes;    // little-endian SPIR-V, bitcode, bytecode, or UTF-8 text with plain line ends
    bool recognized; // false for a binary file taken as SPIR-V only for lack of a better guess
    bool rewritten;  // the bytes are not the file's own
    char note[160];  // an assumption that the user should know of, or ""
} Input;

// The contents decide the kind, and the extension helps. "-" is standard input.
bool input_read(const char *path, Input *input, Error *error);
// A file that spvhound stored for a target is taken byte for byte, whatever it looks like. Only the
// text of LLVM IR and MLIR loses what an editor may have added since, such as a byte order mark.
bool input_read_stored(const char *path, Language language, Input *input, Error *error);
// As input_read(), for contents that are at hand. The error does not name the path. If it fails,
// `recognized` still says whether the contents were in a known form.
bool input_from_bytes(const char *path, Bytes bytes, Input *input, Error *error);
// Assembles or disassembles as needed. `name` is for the error.
bool input_convert(Input *input, Language language, const char *name, Error *error);
bool input_is_convertible(Language from, Language to);
void input_free(Input *input);

// ".spv", ".spvasm", ".ll", ".bc", ".mlir" or ".mlirbc".
const char *input_extension(Language language, Bytes bytes);
const char *language_name(Language language);
