// Splits C++ into the tokens that matter for finding its strings.
#pragma once

#include "base/buffer.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_MARK } CppTokenKind;

typedef struct {
    CppTokenKind kind;
    Bytes text; // in the source; of a string, what is between its delimiters
    bool is_raw;
    size_t line;
} CppToken;

// Ends with TOKEN_END. The caller frees it.
CppToken *cpp_tokenize(const char *source);
// For words and marks.
bool cpp_token_is(const CppToken *token, const char *text);
void cpp_append_string(Buffer *value, const CppToken *token);
