#include "campaign/report/markup.h"

#include "base/text.h"

#include <string.h>

void markup_plain(Buffer *text, const char *plain) {
    for (; *plain; plain++) {
        if (strchr("\\`*_[]<>&|#@~$", *plain))
            buffer_append_text(text, "\\");
        buffer_append(text, *plain == '\n' || *plain == '\r' ? " " : plain, 1);
    }
}

// The fence is longer than any run of backticks inside, so nothing inside can close it.
void markup_block(Buffer *text, const char *language, const char *contents) {
    Buffer fence = {0};
    buffer_append_text(&fence, "```");
    for (const char *at = contents; (at = strchr(at, '`')); at += strspn(at, "`"))
        while (fence.size <= strspn(at, "`"))
            buffer_append_text(&fence, "`");
    buffer_printf(text, "%s%s\n%s%s%s\n\n", buffer_text(&fence), language, contents,
                  text_ends_with(contents, "\n") ? "" : "\n", buffer_text(&fence));
    buffer_free(&fence);
}

void markup_row(Buffer *text, const char *const *cells) {
    for (; *cells; cells++) {
        buffer_append_text(text, "| ");
        markup_plain(text, *cells);
        buffer_append_text(text, cells[1] ? " " : " |\n");
    }
}
