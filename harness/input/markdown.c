#include "harness/input/markdown.h"

#include "base/text.h"

#include <string.h>

enum { FENCE_LENGTH_MIN = 3 };

static const char *skip_indentation(const char *line) {
    return line + strspn(line, " \t");
}

static size_t fence_length(const char *line, char mark) {
    size_t length = strspn(skip_indentation(line), (char[]){mark, 0});
    return length >= FENCE_LENGTH_MIN ? length : 0;
}

const char *markdown_find_fence(const char *text) {
    for (const char *line = text; *line; line = text_next_line(line))
        if (fence_length(line, '`') || fence_length(line, '~'))
            return line;
    return NULL;
}

bool markdown_next_block(const char **at, Bytes *block) {
    const char *line = markdown_find_fence(*at);
    if (!line)
        return false;
    char mark = *skip_indentation(line);
    size_t length = fence_length(line, mark);
    const char *start = line = text_next_line(line);
    while (*line && fence_length(line, mark) < length)
        line = text_next_line(line);
    *block = (Bytes){(const uint8_t *)start, (size_t)(line - start)};
    *at = text_next_line(line);
    return true;
}
