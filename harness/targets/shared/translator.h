// What the two directions of SPIRV-LLVM-Translator share.
#pragma once

// The release of the library at this path, from the suffix of its file's name. 0 if it has none.
unsigned translator_release(const char *library);
