// Random pieces of assembly text. Each function appends to `output`.
#pragma once

#include "base/random.h"
#include "mutators/assembly/tokens.h"

typedef struct {
    const TokenizedText *text; // the input, whose ids are reused
    Random *random;
    Buffer *output;
} Writer;

// A random token of this kind, or NULL if the text has none.
const Token *vocabulary_pick(const TokenizedText *text, Random *random, TokenKind kind);

void vocabulary_number(const Writer *writer);
void vocabulary_string(const Writer *writer);
void vocabulary_id(const Writer *writer);
void vocabulary_raw_word(const Writer *writer);
void vocabulary_opcode(const Writer *writer);
// Mostly another name from the enumeration or instruction set that `name` belongs to.
void vocabulary_name_like(const Writer *writer, Bytes name);
void vocabulary_any_token(const Writer *writer);

// These write whole lines.
void vocabulary_instruction(const Writer *writer);
void vocabulary_extended_instruction(const Writer *writer);
void vocabulary_typed_literal(const Writer *writer);
