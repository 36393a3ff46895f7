#include "mutators/llvm/text/shrink.h"

#include "base/text.h"
#include "mutators/llvm/text/holes.h"

#include <string.h>

#define NODE_CHARACTERS "!0123456789"

// A string has its quotes escaped by number.
static size_t field_length(const char *field) {
    const char *value = strchr(field, ':') + strlen(": ");
    size_t length = *value == '"' ? 2 + strcspn(value + 1, "\"\n") : strcspn(value, ",)\n");
    return (size_t)(value - field) + length;
}

// The length of the part at `text` that may go, or 0. It starts with its comma.
static size_t removable_length(const char *text, bool is_in_list) {
    static const char *const optional_fields[] = {", enums: ",
                                                  ", retainedTypes: ",
                                                  ", globals: ",
                                                  ", imports: ",
                                                  ", macros: ",
                                                  ", retainedNodes: ",
                                                  ", templateParams: ",
                                                  ", declaration: ",
                                                  ", inlinedAt: ",
                                                  ", producer: ",
                                                  ", flags: ",
                                                  ", splitDebugFilename: ",
                                                  ", dwoId: ",
                                                  ", source: ",
                                                  ", linkageName: ",
                                                  ", align: ",
                                                  NULL};
    if (is_in_list)
        return text_starts_with(text, ", !") ? 2 + strspn(text + 2, NODE_CHARACTERS) : 0;
    if (text_starts_with(text, ", checksumkind: ")) {
        size_t kind = field_length(text);
        return text_starts_with(text + kind, ", checksum: ") ? kind + field_length(text + kind) : 0;
    }
    return text_starts_with_any(text, optional_fields) ? field_length(text) : 0;
}

// Other tuples have a fixed shape. A list keeps its first node, which may be the list itself.
static bool is_list_of_nodes(Bytes line) {
    const char *open = memchr(line.data, '{', line.size);
    return open && open[1 + strspn(open + 1, NODE_CHARACTERS ", ")] == '}';
}

void remove_metadata_parts(IrEdit *edit, Sites *sites) {
    Buffer module = {0}, rest = {0};
    ir_print(edit, &module);
    for (const char *start = buffer_text(&module); *start; start = text_next_line(start)) {
        Bytes line = line_at(start);
        bool is_node = *start == '!', is_list = is_node && is_list_of_nodes(line);
        for (size_t at = 0; at <= line.size;) {
            size_t length = is_node ? removable_length(start + at, is_list) : 0;
            if (length > 0 && at + length <= line.size && sites_take(sites))
                at += length;
            else
                buffer_append(&rest, start + at++, 1);
        }
    }
    if (rest.size < module.size)
        edit_reload(edit, buffer_bytes(&rest));
    buffer_free(&module);
    buffer_free(&rest);
}
