#include "campaign/seeds/cpp_tokens.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { RAW_DELIMITER_MAX = 16 };

static Bytes span(const char *start, const char *end) {
    return (Bytes){(const uint8_t *)start, (size_t)(end - start)};
}

// The closing quote, or the end of the line if there is none.
static const char *find_closing_quote(const char *at) {
    for (char quote = *at++; *at && *at != quote && *at != '\n';)
        at += *at == '\\' && at[1] ? 2 : 1;
    return at;
}

static const char *read_raw_string(const char *at, CppToken *token) {
    char closing[RAW_DELIMITER_MAX + sizeof ")\""];
    size_t length = strcspn(at, "(");
    TEXT_FORMAT(closing, ")%.*s\"", (int)length, at);
    const char *start = at + length + (at[length] != 0), *end = strstr(start, closing);
    token->text = span(start, end ? end : start);
    return end ? end + strlen(closing) : start;
}

// Returns the text after the token. A blank, a comment or a character leaves it TOKEN_END.
static const char *read_token(const char *at, CppToken *token) {
    static const char *const pairs[] = {"<<", "+=", "==", "!=", "::", NULL};
    const char *end = at + 1;
    if (isspace((unsigned char)*at))
        return end;
    if (text_starts_with(at, "//"))
        return text_next_line(at);
    if (text_starts_with(at, "/*"))
        return (end = strstr(at + 2, "*/")) ? end + 2 : at + strlen(at);
    if (text_starts_with(at, "R\"")) {
        token->kind = TOKEN_STRING;
        token->is_raw = true;
        return read_raw_string(at + 2, token);
    }
    if (*at == '"' || *at == '\'') {
        end = find_closing_quote(at);
        token->kind = *at == '"' ? TOKEN_STRING : TOKEN_END;
        token->text = span(at + 1, end);
        return end + (*end != 0);
    }
    token->kind = isalnum((unsigned char)*at) || *at == '_' ? TOKEN_WORD : TOKEN_MARK;
    while (token->kind == TOKEN_WORD && (isalnum((unsigned char)*end) || *end == '_'))
        end++;
    end += text_starts_with_any(at, pairs);
    token->text = span(at, end);
    return end;
}

CppToken *cpp_tokenize(const char *source) {
    CppToken *tokens = NULL;
    size_t count = 0, capacity = 0, line = 1;
    for (const char *at = source; *at;) {
        CppToken token = {.line = line};
        for (const char *end = read_token(at, &token); at < end; at++)
            line += *at == '\n';
        if (token.kind != TOKEN_END)
            ARRAY_PUSH(tokens, count, capacity, token);
    }
    ARRAY_PUSH(tokens, count, capacity, (CppToken){.line = line});
    return tokens;
}

bool cpp_token_is(const CppToken *token, const char *text) {
    return token->kind != TOKEN_STRING && bytes_equal(token->text, bytes_of_text(text));
}

void cpp_append_string(Buffer *value, const CppToken *token) {
    if (token->is_raw) {
        buffer_append(value, token->text.data, token->text.size);
        return;
    }
    for (size_t i = 0; i < token->text.size; i++) {
        uint8_t character = token->text.data[i];
        if (character == '\\' && i + 1 < token->text.size) {
            character = token->text.data[++i];
            character = character == 'n' ? '\n' : character == 't' ? '\t' : character;
        }
        buffer_append(value, &character, 1);
    }
}
