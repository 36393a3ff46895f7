// Cuts GLSL into words, numbers and single marks.
#pragma once

#include "base/buffer.h"

#define FOR_EACH_GLSL_TOKEN(token, text)                                                           \
    for (Bytes token = glsl_token_at(text); (token).size;                                          \
         (token) = glsl_token_at((const char *)(token).data + (token).size))

// The first token of the text; empty at its end.
Bytes glsl_token_at(const char *text);
