#include "base/printable.h"

// 0 unless a printable character starts here.
static size_t character_length(const unsigned char *at) {
    if (*at < 0x80)
        return (*at >= ' ' && *at != 0x7f) || *at == '\n' || *at == '\t';
    size_t length = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : 2;
    uint32_t code = *at & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    static const uint32_t lowest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    bool is_character = *at >= 0xc2 && *at <= 0xf4 && code >= lowest[length] && code <= 0x10ffff &&
                        (code < 0xd800 || code > 0xdfff) && code != 0xfffe && code != 0xffff;
    return is_character ? length : 0;
}

void buffer_append_printable(Buffer *buffer, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = character_length(at);
        if (length)
            buffer_append(buffer, at, length);
        else
            buffer_printf(buffer, "\\x%02x", *at);
        at += length ? length : 1;
    }
}
