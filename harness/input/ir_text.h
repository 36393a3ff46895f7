// LLVM bitcode and MLIR bytecode as text, in which alone an input can carry settings.
#pragma once

#include "harness/builds/catalog.h"

// Replaces `bytes` with the text that the subject's own build prints.
bool ir_text_from_binary(const Subject *subject, Buffer *bytes, Error *error);
