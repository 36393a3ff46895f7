#include "oracles/glsl/complaint.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

#define ERROR_MARK "ERROR: "
#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define TOKEN_END "' : "

static const char *text_up_to(Arena *arena, const char *text, const char *stops) {
    text += strspn(text, " ");
    size_t length = strcspn(text, stops);
    while (length && text[length - 1] == ' ')
        length--;
    return arena_format(arena, "%.*s", (int)length, text);
}

// SPIRV-Cross indents all but the heads of declarations, and gives each brace a line.
static void locate(Arena *arena, const char *text, unsigned long number, GlslComplaint *complaint) {
    const char *line = text, *head = text;
    complaint->line_number = number;
    for (; *line; line = text_next_line(line)) {
        head = strchr(" {}#\n", *line) ? head : line;
        if (--number == 0)
            break;
    }
    complaint->line = text_up_to(arena, line, "\n");
    if (*line == '#')
        complaint->place = "a directive";
    else if (text_starts_with(head, "const "))
        complaint->place = "a constant";
    else if (text_starts_with(head, "struct "))
        complaint->place = "a struct";
    else if (text_ends_with(text_up_to(arena, head, "\n"), ")"))
        complaint->place = "a function";
    else
        complaint->place = *text_next_line(head) == '{' ? "a block" : "a declaration";
}

// An error is "ERROR: 0:LINE: 'TOKEN' : REASON", or else "ERROR: WHO: REASON".
GlslComplaint glsl_complaint(const Observation *observation, const GlslSource *source,
                             const Outcome *refusal) {
    Arena *arena = observation->arena;
    const char *error = strstr(refusal->message, ERROR_MARK);
    const char *message =
        text_up_to(arena, error ? error + strlen(ERROR_MARK) : refusal->message, "\n");
    GlslComplaint complaint = {message, "", message, "", "", 0, "the shader"};
    const char *token = strstr(message, ": '"), *rest = strstr(message, ": ");
    const char *token_end = token ? strstr(token + 3, TOKEN_END) : NULL;
    if (token_end) {
        complaint.token = arena_format(arena, "%.*s", (int)(token_end - token - 3), token + 3);
        complaint.reason = text_up_to(arena, token_end + strlen(TOKEN_END), "");
    } else if (rest) {
        complaint.reason = rest + 2;
    }
    const char *extension = strstr(complaint.reason, "required extension not requested")
                                ? strstr(strstr(refusal->message, "not requested"), "GL_")
                                : NULL;
    if (extension)
        complaint.extension = text_up_to(arena, extension, " \n");
    if (text_starts_with(message, "0:"))
        locate(arena, source->text, strtoul(message + 2, NULL, 10), &complaint);
    return complaint;
}

// SPIRV-Cross makes names of ids, and numbers or joins those that the module gives.
static bool is_name_from_module(const Module *module, const char *word) {
    if (strchr(word, '_'))
        return !text_starts_with(word, "gl_") && !text_starts_with(word, "GL_");
    FOR_EACH_INSTRUCTION (each, module) {
        if (each->opcode != SpvOpName && each->opcode != SpvOpMemberName)
            continue;
        // glslang's own names of functions go on with their parameters.
        const char *name = instruction_text(each, each->opcode == SpvOpName ? 1 : 2);
        if (strlen(word) == strcspn(name, "(") && text_starts_with(name, word))
            return true;
    }
    return false;
}

// Such as "texture" for textureLodOffset. One piece of code writes all of a family.
static const char *token_family(Arena *arena, const char *token) {
    if (text_starts_with(token, "gl_"))
        return text_equal(token, "gl_CullDistance") ? "gl_ClipDistance" : token;
    return text_starts_with(token, "texel") ? "texture" : text_up_to(arena, token, DIGITS CAPITALS);
}

// The details come last: after a colon, in quotes, or as a name or a number.
static const char *reason_without_details(const Observation *observation, const char *reason) {
    const char *words = text_up_to(observation->arena, reason, ":(");
    for (const char *space = words; (space = strchr(space, ' ')); space++)
        if (isdigit((unsigned char)space[1]) || strchr("-'", space[1]) ||
            (!strchr(space + 1, ' ') && is_name_from_module(observation->module, space + 1)))
            return arena_format(observation->arena, "%.*s", (int)(space - words), words);
    return words;
}

static const char *kind_of_type(const char *type) {
    static const struct {
        const char *word, *kind;
    } KINDS[] = {{"array", "array"},  {"reference", "reference"}, {"structure", "struct"},
                 {"block", "struct"}, {"matrix", "matrix"},       {"bool", "bool"},
                 {"float", "float"},  {"double", "float"},        {"int", "integer"}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (strstr(type, KINDS[i].word))
            return KINDS[i].kind;
    return "opaque";
}

// Types are quoted with a space before them, or a layout.
static const char *kinds_of_types(Arena *arena, const char *reason) {
    const char *kinds = "";
    for (const char *open = reason, *close; (open = strstr(open, " '")); open = close) {
        if (!(close = strchr(open + 2, '\'')))
            break;
        const char *quoted = arena_format(arena, "%.*s", (int)(close - open - 2), open + 2);
        if (strchr(quoted, ' '))
            kinds = arena_format(arena, "%s%s%s", kinds, *kinds ? ", " : "",
                                 kind_of_type(text_up_to(arena, quoted, "{")));
    }
    return *kinds ? arena_format(arena, " (%s)", kinds) : "";
}

bool glsl_complaint_is_about_types(const GlslComplaint *complaint) {
    return TEXT_CONTAINS_ANY(complaint->reason, "cannot convert", "wrong operand type",
                             "no matching overloaded", "type does not match", "non-matching",
                             "boolean expression expected", "not enough data", "too many arguments",
                             "swizzle");
}

bool glsl_complaint_is_about_integers(const Observation *observation,
                                      const GlslComplaint *complaint) {
    return text_equal(kinds_of_types(observation->arena, complaint->reason), " (integer, integer)");
}

// The grammar's token, such as RIGHT_BRACE; "" for another kind of complaint.
static const char *unexpected_token(Arena *arena, const GlslComplaint *complaint) {
    static const char start[] = "syntax error, unexpected ";
    return text_starts_with(complaint->reason, start)
               ? text_up_to(arena, complaint->reason + strlen(start), ",")
               : "";
}

// There is one extension for each width of a type.
static const char *extension_family(Arena *arena, const char *extension) {
    const char *last = strrchr(extension, '_');
    return strpbrk(last, DIGITS) ? arena_format(arena, "%.*s_*", (int)(last - extension), extension)
                                 : extension;
}

const char *glsl_complaint_shape(const Observation *observation, const GlslComplaint *complaint) {
    Arena *arena = observation->arena;
    const char *unexpected = unexpected_token(arena, complaint), *token = complaint->token;
    if (*unexpected)
        return text_equal(unexpected, "IDENTIFIER")
                   ? "an undeclared type"
                   : arena_format(arena, "unexpected %s", unexpected);
    if (*complaint->extension)
        return arena_format(arena, "%s is not enabled",
                            extension_family(arena, complaint->extension));
    const char *reason = reason_without_details(observation, complaint->reason);
    if (text_starts_with(token, "gl_"))
        return arena_format(arena, "%s: %s", token_family(arena, token), reason);
    if (text_starts_with(reason, "undeclared"))
        return arena_format(arena, "%s in %s", reason, complaint->place);
    if (!glsl_complaint_is_about_types(complaint))
        return reason;
    if (text_equal(complaint->place, "a constant"))
        return "wrong types in a constant";
    if (strstr(reason, "overloaded") && !is_name_from_module(observation->module, token))
        return arena_format(arena, "wrong types for %s", token_family(arena, token));
    return arena_format(arena, "%s%s", reason, kinds_of_types(arena, complaint->reason));
}
