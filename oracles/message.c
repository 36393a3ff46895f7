#include "oracles/message.h"

#include "base/text.h"
#include "spirv/grammar.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"
#define WORD_CHARACTERS DIGITS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static size_t length_through(const char *text, char closer) {
    const char stops[] = {closer, '\n', '\0'};
    size_t length = 1 + strcspn(text + 1, stops);
    return text[length] == closer ? length + 1 : 0;
}

// The length of the id, name or tag that starts here, or 0.
static size_t particular_length(const char *text, bool keeps_terms) {
    // Single quotes hold an id such as '5[%5]', or a term such as 'Vector 1' or 'llvm.call'.
    if (*text == '\'' && keeps_terms && !isdigit((unsigned char)text[1]))
        return 0;
    if (*text == '\'' || *text == '"')
        return length_through(text, *text);
    if (text_starts_with(text, "[Src:"))
        return strcspn(text, "\n"); // the translator's own file, line and condition
    if (text_starts_with(text, "[VUID-"))
        return length_through(text, ']');
    static const char offset[] = "starting at word ";
    if (text_starts_with(text, offset))
        return strlen(offset) + strspn(text + strlen(offset), DIGITS);
    if (text_starts_with(text, "<id>"))
        return strlen("<id>");
    if (*text == '%' || *text == '@')
        return 1 + strspn(text + 1, WORD_CHARACTERS ".");
    size_t digits = strspn(text, DIGITS);
    if (digits > 0 && text_starts_with(text + digits, "[%"))
        return length_through(text, ']');
    return 0;
}

// The validator gives some reasons on a line of their own, after a colon.
static bool ends_headline(const char *at) {
    return *at == '\n' && (at[-1] != ':' || !isalpha((unsigned char)at[1]));
}

static const char *first_line(const char *message, bool keeps_terms,
                              char headline[MESSAGE_LINE_SIZE]) {
    size_t length = 0;
    bool in_word = false;
    const char *next = message + strspn(message, " \n");
    while (*next != '\0' && !ends_headline(next) && length < MESSAGE_LINE_SIZE - 1) {
        size_t skipped = in_word ? 0 : particular_length(next, keeps_terms);
        if (skipped > 0) {
            next += skipped;
            // The validator writes a possessive as '5[%5]'s.
            if (next[-1] == '\'' && text_starts_with(next, "s "))
                next++;
            continue;
        }
        char character = isprint((unsigned char)*next) ? *next : *next == '\n' ? ' ' : '?';
        next++;
        in_word = isalnum((unsigned char)character);
        if (length > 0 && headline[length - 1] == ' ' && strchr(" .,:", character))
            length--;
        if (length > 0 || character != ' ')
            headline[length++] = character;
    }
    while (length > 0 && strchr(" .:", headline[length - 1]))
        length--;
    headline[length] = '\0';
    return headline;
}

const char *message_headline(const char *message, char headline[MESSAGE_LINE_SIZE]) {
    return first_line(message, true, headline);
}

static bool is_grammar_name(const char *word) {
    for (size_t kind = 0; kind < grammar_kind_count; kind++)
        if (grammar_enumerant_named((OperandKind)kind, word))
            return true;
    char opcode[MESSAGE_LINE_SIZE + 2];
    TEXT_FORMAT(opcode, "Op%s", word);
    return grammar_opcode_named(opcode) != NULL;
}

// Mixed case marks a name even where this program's grammar does not have it.
static bool is_plain_word(const char *word) {
    // The validator glues the names of some built-ins to this word.
    if (text_ends_with(word, "variable"))
        return false;
    for (const char *character = word + 1; *character != '\0'; character++)
        if (!islower((unsigned char)*character))
            return false;
    return islower((unsigned char)word[0]) ||
           (isupper((unsigned char)word[0]) && !is_grammar_name(word));
}

// The names in OpenCL.std are plain words, as in "OpenCL.std frexp: expected ...".
static const char *after_extended_name(const char *line) {
    const char *colon = strchr(line, ':');
    return colon && text_starts_with(line, "OpenCL.std ") ? colon : line;
}

const char *message_gist(const char *message, char gist[MESSAGE_LINE_SIZE]) {
    char headline[MESSAGE_LINE_SIZE];
    size_t length = 0;
    bool in_operand_name = false;
    for (const char *next = after_extended_name(first_line(message, false, headline));
         *next != '\0';) {
        if (length > 0 && (text_starts_with(next, ". ") || text_starts_with(next, ", but got")))
            break;
        size_t size = strspn(next, WORD_CHARACTERS);
        char word[MESSAGE_LINE_SIZE];
        text_copy(word, size + 1, next);
        next += size > 0 ? size : 1;
        if (size == 0 || (in_operand_name && isupper((unsigned char)word[0])))
            continue;
        in_operand_name = text_equal(word, "operand");
        if (!is_plain_word(word))
            continue;
        if (length > 0)
            gist[length++] = ' ';
        memcpy(gist + length, word, size);
        length += size;
    }
    gist[length] = '\0';
    return gist;
}

bool message_calls_input_malformed(const char *message) {
    return TEXT_CONTAINS_ANY(message, "Invalid", "invalid", "malformed", "Bad cast", "nullptr");
}

bool message_declares_gap(const char *message) {
    char line[MESSAGE_LINE_SIZE];
    TEXT_COPY(line, text_first_line(message).text);
    for (char *at = line; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    // The translator's own dyn_cast says this of a null pointer.
    return !strstr(line, "does not support casting of null") &&
           TEXT_CONTAINS_ANY(line, "unsupported", "not support", "n't support", "only supported",
                             "yet supported", "unimplemented", "not implemented",
                             "yet implemented");
}
