#include "oracles/glsl/tokens.h"

#include <ctype.h>

static bool is_word_character(uint8_t character) {
    return isalnum(character) || character == '_';
}

static bool continues_number(const uint8_t *at) {
    return *at == '.' || ((*at == '+' || *at == '-') && at[-1] == 'e');
}

Bytes glsl_token_at(const char *text) {
    const uint8_t *start = (const uint8_t *)text;
    while (isspace(*start))
        start++;
    if (!is_word_character(*start))
        return (Bytes){start, *start != '\0'};
    const uint8_t *end = start + 1;
    while (is_word_character(*end) || (isdigit(*start) && continues_number(end)))
        end++;
    return (Bytes){start, (size_t)(end - start)};
}
