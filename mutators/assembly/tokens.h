// Splits any bytes into the tokens and lines of SPIR-V assembly.
#pragma once

#include "base/buffer.h"

typedef enum {
    TOKEN_ID,     // %name
    TOKEN_OPCODE, // OpName
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_RAW,    // !word
    TOKEN_EQUALS, // between a result id and its opcode
    TOKEN_NAME,   // an enumerant, a mask or anything else
    TOKEN_COMMENT,
} TokenKind;

typedef struct {
    size_t start;
    size_t end;
} Span;

typedef struct {
    Span span;
    TokenKind kind;
} Token;

// Zero is empty. `text` is borrowed.
typedef struct {
    Bytes text;
    Token *tokens;
    size_t token_count;
    size_t token_capacity;
    Span *lines; // with their line ends, so that together they cover the text
    size_t line_count;
    size_t line_capacity;
} TokenizedText;

// Reuses the arrays of `tokenized`. A line end inside a string does not end the line.
void tokens_split(TokenizedText *tokenized, Bytes text);
void tokens_free(TokenizedText *tokenized);

Bytes tokens_text(const TokenizedText *tokenized, Span span);
// Sets `output` to the text with `span` replaced.
void tokens_replace(const TokenizedText *tokenized, Span span, Bytes replacement, Buffer *output);
