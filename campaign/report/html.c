// The page is the files in campaign/report/page/ and the campaign's data as JSON.
#include "campaign/report/html.h"

#include "campaign/report/page_data.h"
#include "harness/builds/resources.h"

#include <string.h>

enum { PART_SIZE_MAX = 1 << 20 };

// With no "<" in it, nothing in the data can end its element or open a comment.
static int append_escaped(const char *text, size_t size, void *page) {
    const char *plain = text;
    for (const char *at = text; at < text + size; at++) {
        if (*at == '<') {
            buffer_append(page, plain, (size_t)(at - plain));
            buffer_append_text(page, "\\u003c");
            plain = at + 1;
        }
    }
    buffer_append(page, plain, (size_t)(text + size - plain));
    return 0;
}

static bool read_part(const char *name, Buffer *contents, Error *error) {
    return file_read(resource_path(path_join("report", name).text).text, PART_SIZE_MAX, contents,
                     error);
}

// In page.html, {{data}} stands for the data and {{NAME}} for the file of that name.
bool report_html_write(const char *folder, const json_t *summary, const char *path, Error *error) {
    Buffer template = {0}, part = {0}, page = {0};
    json_t *data = page_data(folder, summary, path);
    bool done = read_part("page.html", &template, error);
    const char *at = buffer_text(&template);
    for (const char *open, *close;
         done && (open = strstr(at, "{{")) && (close = strstr(open, "}}")); at = close + 2) {
        buffer_append(&page, at, (size_t)(open - at));
        Path name = path_format("%.*s", (int)(close - open - 2), open + 2);
        if (text_equal(name.text, "data"))
            json_dump_callback(data, append_escaped, &page,
                               JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
        else if ((done = read_part(name.text, &part, error)))
            buffer_append(&page, part.data, part.size);
    }
    buffer_append_text(&page, at);
    done = done && file_write(path, buffer_bytes(&page), error);
    json_decref(data);
    buffer_free(&template);
    buffer_free(&part);
    buffer_free(&page);
    return done;
}
