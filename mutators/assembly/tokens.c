#include "mutators/assembly/tokens.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>

static size_t end_of_comment(Bytes text, size_t at) {
    while (at < text.size && text.data[at] != '\n')
        at++;
    return at;
}

// As in the assembler, quotes and backslashes hide separators anywhere in a token.
static size_t end_of_token(Bytes text, size_t at) {
    bool quoted = false;
    for (; at < text.size; at++) {
        uint8_t byte = text.data[at];
        if (byte == '\\' && at + 1 < text.size)
            at++;
        else if (byte == '"')
            quoted = !quoted;
        else if (!quoted && (isspace(byte) || byte == ';'))
            break;
    }
    return at;
}

static TokenKind kind_of(Bytes token) {
    switch (token.data[0]) {
    case ';':
        return TOKEN_COMMENT;
    case '%':
        return TOKEN_ID;
    case '"':
        return TOKEN_STRING;
    case '!':
        return TOKEN_RAW;
    case '=':
        return TOKEN_EQUALS;
    case '-':
    case '+':
        return TOKEN_NUMBER;
    case 'O':
        return token.size > 2 && token.data[1] == 'p' && isupper(token.data[2]) ? TOKEN_OPCODE
                                                                                : TOKEN_NAME;
    default:
        return isdigit(token.data[0]) ? TOKEN_NUMBER : TOKEN_NAME;
    }
}

void tokens_split(TokenizedText *tokenized, Bytes text) {
    tokenized->text = text;
    tokenized->token_count = 0;
    tokenized->line_count = 0;
    Span line = {0, 0};
    while (line.end < text.size) {
        uint8_t first = text.data[line.end];
        if (isspace(first)) {
            line.end++;
        } else {
            Span span = {line.end, first == ';' ? end_of_comment(text, line.end)
                                                : end_of_token(text, line.end)};
            Token token = {span, kind_of(tokens_text(tokenized, span))};
            ARRAY_PUSH(tokenized->tokens, tokenized->token_count, tokenized->token_capacity, token);
            line.end = span.end;
        }
        if (first == '\n' || line.end == text.size) {
            ARRAY_PUSH(tokenized->lines, tokenized->line_count, tokenized->line_capacity, line);
            line.start = line.end;
        }
    }
}

void tokens_free(TokenizedText *tokenized) {
    free(tokenized->tokens);
    free(tokenized->lines);
    *tokenized = (TokenizedText){0};
}

Bytes tokens_text(const TokenizedText *tokenized, Span span) {
    if (span.start == span.end)
        return bytes_of_text("");
    return (Bytes){tokenized->text.data + span.start, span.end - span.start};
}

void tokens_replace(const TokenizedText *tokenized, Span span, Bytes replacement, Buffer *output) {
    buffer_assign(output, tokens_text(tokenized, (Span){0, span.start}));
    buffer_append(output, replacement.data, replacement.size);
    Bytes rest = tokens_text(tokenized, (Span){span.end, tokenized->text.size});
    buffer_append(output, rest.data, rest.size);
}
