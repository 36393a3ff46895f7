// SPIR-V in the text form of the LLVM translator: what `llvm-spirv -to-text` writes to .spt files.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Whether its first word, after comments, is SPIR-V's magic number in decimal.
bool translator_text_is_one(const char *text);
bool translator_text_decode(const char *text, Buffer *binary, Error *error);
