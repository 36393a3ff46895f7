#include "harness/input/plain_text.h"

#include "harness/input/settings.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

bool plain_text_from_utf16(Buffer *text) {
    Bytes bytes = buffer_bytes(text);
    if (!bytes_start_with(bytes, "\xff\xfe") && !bytes_start_with(bytes, "\xfe\xff"))
        return false;
    Buffer converted = {0};
    buffer_resize(&converted, text->size * 2);
    char *from = (char *)text->data, *to = (char *)converted.data;
    size_t unread = text->size, room = converted.size;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool done = (intptr_t)converter != -1;
    if (done) {
        done = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
        iconv_close(converter);
    }
    if (done)
        buffer_assign(text, (Bytes){converted.data, converted.size - room});
    buffer_free(&converted);
    return done;
}

// The length of a sequence that sets a colour or erases to the line's end, as grep writes; or 0.
static size_t colour_length(const char *at) {
    if (at[0] != '\033' || at[1] != '[')
        return 0;
    size_t length = 2 + strspn(at + 2, "0123456789;:");
    return at[length] == 'm' || at[length] == 'K' ? length + 1 : 0;
}

void plain_text_normalize(Buffer *text) {
    char *data = (char *)text->data;
    size_t kept = 0;
    bool has_line_feeds = text->size && memchr(data, '\n', text->size);
    size_t start =
        text_starts_with(buffer_text(text), BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (size_t i = start; i < text->size; i++) {
        size_t colour = colour_length(data + i);
        if (colour)
            i += colour - 1;
        else if (data[i] == '\r' && !has_line_feeds)
            data[kept++] = '\n';
        else if (data[i] != '\r' || data[i + 1] != '\n')
            data[kept++] = data[i];
    }
    buffer_resize(text, kept);
}

// The three languages agree on strings, and none has another use for the others' comment marks.
typedef enum { IN_CODE, IN_COMMENT, IN_STRING, IN_ESCAPE } Context;

static Context context_after(Context context, const char *at) {
    switch (context) {
    case IN_CODE:
        return *at == '"'                                 ? IN_STRING
               : *at == ';' || text_starts_with(at, "//") ? IN_COMMENT
                                                          : IN_CODE;
    case IN_COMMENT:
        return *at == '\n' ? IN_CODE : IN_COMMENT;
    case IN_STRING:
        return *at == '"' ? IN_CODE : *at == '\\' ? IN_ESCAPE : IN_STRING;
    default:
        return IN_STRING;
    }
}

void plain_text_clean_code(Buffer *text) {
    char *data = (char *)text->data;
    size_t kept = 0,
           start = text_starts_with(buffer_text(text), "$ ") ? strcspn(data, "\n") + 1 : 0;
    Context context = IN_CODE;
    for (size_t i = start; i < text->size; i++) {
        const char *at = data + i;
        context = context_after(context, at);
        bool is_literal = context >= IN_STRING || !(*at & 0x80);
        if (!is_literal && text_starts_with(at, NO_BREAK_SPACE)) {
            data[kept++] = ' ';
            i += strlen(NO_BREAK_SPACE) - 1;
        } else if (!is_literal && text_starts_with(at, ZERO_WIDTH_SPACE)) {
            i += strlen(ZERO_WIDTH_SPACE) - 1;
        } else {
            data[kept++] = *at;
        }
    }
    buffer_resize(text, kept);
}

size_t plain_text_line_number(const char *text, const char *at) {
    size_t line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

bool plain_text_check_no_nul(Bytes text, Error *error) {
    const char *start = (const char *)text.data,
               *nul = text.size ? memchr(start, 0, text.size) : NULL;
    return !nul || fail(error, "line %zu has a NUL byte; save the file as plain UTF-8 text",
                        plain_text_line_number(start, nul));
}

// NULL if LLVM IR or MLIR can have this outside its strings and comments.
static const char *describe_damage(const char *at, bool is_first) {
    static const char *const entities[] = {"&lt;", "&gt;", "&quot;", "&amp;", "&nbsp;", NULL};
    unsigned char character = (unsigned char)*at;
    if (character >= 0x80)
        return "a character that is not ASCII, such as a typographic quote, outside a string";
    if (!isprint(character) && !isspace(character))
        return "a control character; save the file as plain UTF-8 text";
    if (character == '&' && text_starts_with_any(at, entities))
        return "an HTML entity; copy the text, not the page's source";
    if (is_first && (isdigit(character) || strchr(">+-|<", character)))
        return "a mark before the code; remove quoting, diff marks, tags and line numbers";
    return NULL;
}

static bool has_settings(Language language, const Buffer *text) {
    Buffer bare = {0};
    settings_extract(language, buffer_bytes(text), &(Settings){0}, &bare);
    bool found = bare.size < text->size;
    buffer_free(&bare);
    return found;
}

bool plain_text_check(Language language, const Buffer *text, Error *error) {
    // To the assembler as a target, any text is an input.
    if (language != LANGUAGE_SPIRV_TEXT && !plain_text_check_no_nul(buffer_bytes(text), error))
        return false;
    const char *start = buffer_text(text);
    bool expects_settings = has_settings(language, text), has_code = false;
    Context context = IN_CODE;
    for (const char *at = start; at < start + text->size; at++) {
        context = context_after(context, at);
        const char *problem = NULL;
        if (context == IN_COMMENT && text_starts_with(at, SETTINGS_MARKER)) {
            if (!expects_settings)
                problem = "settings that would be ignored; give them once, on a line of their own";
            expects_settings = false;
        } else if (context == IN_CODE && language != LANGUAGE_SPIRV_TEXT) {
            problem = describe_damage(at, !has_code);
            has_code = has_code || !isspace((unsigned char)*at);
        }
        if (problem)
            return fail(error, "line %zu has %s", plain_text_line_number(start, at), problem);
    }
    return true;
}
