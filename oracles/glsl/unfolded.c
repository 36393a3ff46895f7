#include "oracles/glsl/unfolded.h"

#include "base/text.h"
#include "oracles/glsl/tokens.h"

#include <ctype.h>

#define CONSTANT "const "
#define ALLOW_INITIALIZERS "#extension GL_EXT_shader_non_constant_global_initializers : enable\n"

static bool is_literal(Bytes token) {
    return isdigit(token.data[0]) || bytes_equal(token, bytes_of_text("true")) ||
           bytes_equal(token, bytes_of_text("false"));
}

// Statements are indented, and so are the members of structs and blocks.
static bool may_hold_operands(const char *line) {
    const char *start = line + strspn(line, " ");
    return start > line && !text_starts_with(start, "case ") && !text_starts_with(start, "layout(");
}

// GLSL takes no sequence for a constant expression. A literal alone in brackets may be a size.
static void append_unfolded(Buffer *text, const char *line, const char *end) {
    const char *copied = line;
    FOR_EACH_GLSL_TOKEN (token, line) {
        const char *start = (const char *)token.data;
        if (start >= end)
            break;
        if (!is_literal(token) || (start[-1] == '[' && start[token.size] == ']'))
            continue;
        buffer_printf(text, "%.*s(0, %.*s)", (int)(start - copied), copied, (int)token.size, start);
        copied = start + token.size;
    }
    buffer_append(text, copied, (size_t)(end - copied));
}

GlslSource glsl_unfolded(const Observation *observation, GlslSource source) {
    Buffer text = {0};
    for (const char *line = source.text, *end; *line; line = end) {
        end = text_next_line(line);
        if (text_starts_with(line, "#version "))
            buffer_printf(&text, "%.*s" ALLOW_INITIALIZERS, (int)(end - line), line);
        else if (text_starts_with(line, CONSTANT))
            append_unfolded(&text, line + strlen(CONSTANT), end);
        else if (may_hold_operands(line))
            append_unfolded(&text, line, end);
        else
            buffer_append(&text, line, (size_t)(end - line));
    }
    source.text = arena_format(observation->arena, "%s", buffer_text(&text));
    buffer_free(&text);
    return source;
}
