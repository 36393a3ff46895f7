#include "campaign/report/markdown.h"

#include <string.h>

// Keeps a line of text from being read as markup or HTML.
static void append_plain(Buffer *text, const char *plain) {
    for (; *plain; plain++) {
        if (strchr("\\`*_[]<>&|#@~$", *plain))
            buffer_append_text(text, "\\");
        buffer_append(text, *plain == '\n' ? " " : plain, 1);
    }
}

// The fence is longer than any run of backticks inside, so nothing inside can close it.
static void append_block(Buffer *text, const char *language, const char *contents) {
    Buffer fence = {0};
    buffer_append_text(&fence, "```");
    for (const char *at = contents; (at = strchr(at, '`')); at += strspn(at, "`"))
        while (fence.size <= strspn(at, "`"))
            buffer_append_text(&fence, "`");
    buffer_printf(text, "%s%s\n%s%s%s\n\n", buffer_text(&fence), language, contents,
                  text_ends_with(contents, "\n") ? "" : "\n", buffer_text(&fence));
    buffer_free(&fence);
}

static void append_item(Buffer *text, const char *label, const char *value) {
    buffer_printf(text, "- %s: ", label);
    append_plain(text, value);
    buffer_append_text(text, "\n");
}

static void append_facts(const json_t *record, Buffer *text) {
    append_item(
        text, "Tool",
        path_format("%s, %s", field_text(record, "tool"), field_text(record, "build")).text);
    append_item(text, "Input", field_flag(record, "input_valid") ? "valid" : "invalid");
    const json_t *stock = json_object_get(record, "stock");
    const char *with_stock = !*field_text(stock, "command")           ? ""
                             : field_is(stock, "result", "confirmed") ? ", also with the stock tool"
                             : field_is(stock, "result", "differs")
                                 ? "; the stock tool did not show it"
                             : field_is(stock, "result", "unavailable")
                                 ? " through the library; the stock tool is not installed"
                                 : "";
    append_item(text, "Replay",
                path_format("%s%s", field_text(record, "reproducibility"), with_stock).text);
    append_item(text, "Found by",
                path_format("spvhound, finding %s", field_text(record, "id")).text);
    buffer_append_text(text, "\n");
}

static void append_input(const json_t *record, Buffer *text) {
    buffer_append_text(text, "## Input\n\n");
    const char *input = field_text(record, "input");
    if (field_is(record, "text_form", "none")) {
        buffer_append_text(text, "Too large to show: see the attached ");
        append_plain(text, input);
        buffer_append_text(text, ".\n\n");
        return;
    }
    append_plain(text, field_is(record, "text_form", "hex")        ? "input.hex"
                       : field_is(record, "text_form", "assembly") ? "input.spvasm"
                                                                   : input);
    buffer_append_text(text, ":\n\n");
    append_block(text, "", field_text(record, "text"));
    if (*field_text(record, "disassembly")) {
        buffer_append_text(text, "It disassembles to this, which does not assemble back:\n\n");
        append_block(text, "", field_text(record, "disassembly"));
    }
}

static void append_commands(const json_t *record, Buffer *text) {
    const char *stock = field_text(json_object_get(record, "stock"), "command");
    const char *prepare = field_text(record, "prepare");
    Buffer commands = {0};
    buffer_printf(&commands, "%s%s%s", prepare, *prepare ? "\n" : "", stock);
    if (!*stock)
        buffer_printf(&commands, "spvhound repro findings/%s\n", field_text(record, "id"));
    buffer_append_text(text, "## To reproduce\n\n");
    append_block(text, "sh", buffer_text(&commands));
    buffer_free(&commands);
}

static void append_result(const json_t *record, Buffer *text) {
    buffer_append_text(text, "## Result\n\n");
    const char *detail = field_text(record, "detail");
    const char *output = field_text(json_object_get(record, "stock"), "output");
    output = *output ? output : field_text(record, "output");
    if (!strstr(output, detail))
        append_block(text, "", detail);
    if (*output) {
        buffer_append_text(text, "Output:\n\n");
        append_block(text, "", output);
    }
    Buffer stack = {0};
    size_t index;
    const json_t *frame;
    json_array_foreach (json_object_get(record, "stack"), index, frame)
        buffer_printf(&stack, "#%zu %s\n", index,
                      json_is_string(frame) ? json_string_value(frame) : "");
    if (stack.size) {
        buffer_append_text(text, "Stack:\n\n");
        append_block(text, "", buffer_text(&stack));
    }
    buffer_free(&stack);
}

static void append_builds(const json_t *record, Buffer *text) {
    const json_t *builds = json_object_get(record, "builds"), *row;
    if (!json_array_size(builds))
        return;
    buffer_append_text(text, "## Builds\n\n| build | result | detail |\n|---|---|---|\n");
    size_t index;
    json_array_foreach (builds, index, row) {
        static const char *const columns[] = {"build", "result", "detail", NULL};
        for (const char *const *column = columns; *column; column++) {
            buffer_append_text(text, "| ");
            append_plain(text, field_text(row, *column));
            buffer_append_text(text, column[1] ? " " : " |\n");
        }
    }
    if (*field_text(record, "builds_conclusion")) {
        buffer_append_text(text, "\nAmong these builds: ");
        append_plain(text, field_text(record, "builds_conclusion"));
        buffer_append_text(text, ".\n");
    }
}

void report_markdown(const json_t *record, Buffer *text) {
    buffer_append_text(text, "# ");
    append_plain(text, field_text(record, "target"));
    buffer_append_text(text, ": ");
    append_plain(text, field_text(record, "title"));
    buffer_append_text(text, "\n\n");
    append_facts(record, text);
    append_input(record, text);
    append_commands(record, text);
    append_result(record, text);
    append_builds(record, text);
}
