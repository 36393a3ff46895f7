#include "cli/group_table.h"

#include <inttypes.h>

enum { TITLE_WIDTH = 100 };

// A finding's texts are printable already, but a line break in one could forge a row. The width is
// in characters.
static void print_on_one_line(const char *text, size_t width) {
    for (const char *at = text; *at; at++) {
        bool starts_character = (*at & 0xc0) != 0x80;
        if (starts_character && !width--) {
            fputs("...", stdout);
            return;
        }
        putchar(*at == '\n' || *at == '\t' ? ' ' : *at);
    }
}

static void print_line(const Buffer *line, size_t width) {
    print_on_one_line(buffer_text(line), width);
    putchar('\n');
}

void group_table_print_heading(void) {
    printf("%-12s %-6s %-4s %-20s %-7s %8s %7s  %s\n", "group", "status", "rank", "target", "input",
           "findings", "hits", "title");
}

static void print_mark(const Mark *mark) {
    Buffer line = {0};
    buffer_printf(&line, "%13s%s%s", "", mark->lapsed ? "back after a fix; it was marked " : "",
                  mark->state);
    if (*mark->url)
        buffer_printf(&line, " %s", mark->url);
    if (*mark->duplicate_of)
        buffer_printf(&line, " of %s", mark->duplicate_of);
    if (*mark->note)
        buffer_printf(&line, " (%s)", mark->note);
    print_line(&line, SIZE_MAX);
    buffer_free(&line);
}

void group_table_print_row(const Group *group) {
    const Finding *leader = group->leader;
    Buffer line = {0};
    buffer_printf(&line, "%-12s %-6s %-4" PRIu64 " %-20s %-7s %8zu %7" PRIu64 "  ", leader->id,
                  status_name(group->status), leader->rank,
                  path_format("%s@%s", leader->target, leader->build).text,
                  leader->input_valid ? "valid" : "invalid", group->count, group->hits);
    size_t width = line.size + TITLE_WIDTH;
    buffer_append_text(&line, leader->title);
    print_line(&line, width);
    buffer_free(&line);
    if (*leader->mark.state)
        print_mark(&leader->mark);
}
