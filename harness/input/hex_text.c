#include "harness/input/hex_text.h"

#include "base/text.h"
#include "harness/input/plain_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char HEX_DIGITS[] = "0123456789abcdefABCDEF";
static const char SEPARATORS[] = " \t\r\n,\"";
enum { MAGIC = 0x07230203, SWAPPED_MAGIC = 0x03022307 };

// Blanks the comments, and what is outside an array's braces, keeping line numbers. Returns
// whether another array follows.
static bool blank_c_syntax(char *text) {
    for (char *at = text; *at; at++) {
        const char *close = text_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        size_t length = close                                      ? (size_t)(close + 2 - at)
                        : text_starts_with(at, "//") || *at == '#' ? strcspn(at, "\n")
                                                                   : 0;
        for (size_t i = 0; i < length; i++)
            at[i] = at[i] == '\n' ? '\n' : ' ';
    }
    char *open = strchr(text, '{');
    if (!open)
        return false;
    for (char *at = text; at <= open; at++)
        *at = *at == '\n' ? '\n' : ' ';
    char *close = open + strcspn(open, "}");
    bool has_another = strchr(close, '{');
    *close = 0;
    return has_another;
}

// Blanks the offsets and the character columns of xxd and hexdump -C.
static bool blank_dump_columns(char *text, Error *error) {
    for (char *line = text; *(line += strspn(line, " \t"));) {
        size_t length = strcspn(line, "\n"), offset_size = strspn(line, HEX_DIGITS);
        if (*line == '*')
            return fail(error, "the dump leaves out repeated rows; make it with hexdump -Cv");
        bool is_xxd = line[offset_size] == ':';
        const char *column = is_xxd ? memmem(line, length, "  ", 2) : memchr(line, '|', length);
        size_t kept = column ? (size_t)(column - line) : length;
        memset(line, ' ', offset_size + is_xxd);
        memset(line + kept, ' ', length - kept);
        line += length + (line[length] == '\n');
    }
    return true;
}

static bool is_dump(const char *text) {
    text += strspn(text, " \t");
    size_t zeros = strspn(text, "0");
    return zeros >= 6 && (text[zeros] == ':' || text[zeros] == ' ');
}

typedef struct {
    const char *digits;
    size_t length;
    bool prefixed;
} Number;

// Reads "0x1f", "\x1f" or "1f", with an optional C suffix. Returns the text after it, or NULL.
static const char *read_number(const char *at, Number *number) {
    number->prefixed = (at[0] == '0' || at[0] == '\\') && tolower((unsigned char)at[1]) == 'x';
    number->digits = at + (number->prefixed ? 2 : 0);
    number->length = strspn(number->digits, HEX_DIGITS);
    at = number->digits + number->length;
    at += strspn(at, "uUlL");
    return number->length && (!*at || *at == '\\' || strchr(SEPARATORS, *at)) ? at : NULL;
}

static uint32_t value_of(const char *digits, size_t length) {
    char copy[9] = {0};
    memcpy(copy, digits, length);
    return (uint32_t)strtoul(copy, NULL, 16);
}

static bool append_number(const Number *number, bool as_words, Buffer *binary) {
    if (as_words || number->prefixed) {
        size_t size = as_words ? sizeof(uint32_t) : 1;
        uint32_t value = number->length <= size * 2 ? value_of(number->digits, number->length) : 0;
        buffer_append(binary, &value, size);
        return number->length <= size * 2;
    }
    for (size_t i = 0; i + 1 < number->length; i += 2)
        buffer_append(binary, &(uint8_t){(uint8_t)value_of(number->digits + i, 2)}, 1);
    return number->length % 2 == 0;
}

static bool starts_with_magic(const Buffer *binary) {
    uint32_t first = binary->size >= sizeof first ? *(const uint32_t *)binary->data : 0;
    return first == MAGIC || first == SWAPPED_MAGIC;
}

static HexResult decode_numbers(const char *text, Buffer *binary, Error *error) {
    bool as_words = false, as_prefixed = false;
    for (const char *at = text; *(at += strspn(at, SEPARATORS));) {
        Number number;
        const char *next = read_number(at, &number);
        if (next && !binary->size) {
            as_words = number.length == 7 || number.length == 8;
            as_prefixed = number.prefixed;
        }
        // Among numbers with a prefix, one without is decimal.
        bool is_decimal = as_prefixed && !number.prefixed && number.length > 1;
        if (!next || is_decimal || !append_number(&number, as_words, binary)) {
            fail(error, "line %zu: '%.*s' is not a hexadecimal %s",
                 plain_text_line_number(text, at), (int)strcspn(at, SEPARATORS) % 64, at,
                 as_words ? "word" : "byte");
            return starts_with_magic(binary) ? HEX_MALFORMED : HEX_NOT_HEX;
        }
        if (binary->size >= sizeof(uint32_t) && !starts_with_magic(binary))
            return HEX_NOT_HEX;
        at = next;
    }
    return starts_with_magic(binary) ? HEX_DECODED : HEX_NOT_HEX;
}

HexResult hex_text_decode(const char *text, Buffer *binary, Error *error) {
    Buffer copy = {0};
    buffer_append_text(&copy, text + strspn(text, "\r\n"));
    char *numbers = (char *)copy.data;
    buffer_resize(binary, 0);
    HexResult result = HEX_MALFORMED;
    bool dump = is_dump(numbers);
    bool has_another = !dump && blank_c_syntax(numbers);
    if (!dump || blank_dump_columns(numbers, error))
        result = decode_numbers(numbers, binary, error);
    if (result == HEX_DECODED && has_another) {
        fail(error, "it holds several arrays; keep one of them");
        result = HEX_MALFORMED;
    }
    buffer_free(&copy);
    return result;
}
