#include "mutators/llvm/text/pattern.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { DEPTH_MAX = 9, ADDITIONS_MAX = 2000 };

Expansion expansion_start(IrEdit *edit, const Rule *rules) {
    return (Expansion){edit, rules, .word = tokens_word(edit->tokens, edit->random),
                       .suffix = random_below(edit->random, 0x1000)};
}

const char *expansion_print(Expansion *expansion) {
    if (!expansion->module.size)
        ir_print(expansion->edit, &expansion->module);
    return buffer_text(&expansion->module);
}

void expansion_replace(Expansion *expansion, const char *start, size_t length, const char *text) {
    const char *module = buffer_text(&expansion->module);
    Buffer changed = {0};
    buffer_printf(&changed, "%.*s%s%s", (int)(start - module), module, text, start + length);
    buffer_free(&expansion->module);
    expansion->module = changed;
}

static void unbind_down_to(Expansion *expansion, size_t count) {
    while (expansion->variable_count > count)
        buffer_free(&expansion->variables[--expansion->variable_count].value);
}

bool expansion_finish(Expansion *expansion) {
    buffer_append_text(&expansion->module, buffer_text(&expansion->additions));
    bool done =
        !expansion->failed && edit_reload(expansion->edit, buffer_bytes(&expansion->module));
    unbind_down_to(expansion, 0);
    buffer_free(&expansion->module);
    buffer_free(&expansion->additions);
    return done;
}

void pattern_bind(Expansion *expansion, Bytes name, Bytes value) {
    if (expansion->variable_count == PATTERN_VARIABLES_MAX) {
        expansion->failed = true;
        return;
    }
    expansion->variables[expansion->variable_count].name = name;
    buffer_assign(&expansion->variables[expansion->variable_count++].value, value);
}

bool pattern_must_end(const Expansion *expansion) {
    return expansion->depth > DEPTH_MAX || expansion->additions.size > ADDITIONS_MAX;
}

static Bytes slice(Bytes text, size_t start, size_t end) {
    return (Bytes){text.data + start, end - start};
}

// Parts the text at each | outside brackets, up to its end or a bracket that it did not open.
// Returns the length of that much.
static size_t split(Bytes text, Arguments *parts) {
    size_t start = 0, end = 0;
    parts->count = 0;
    for (unsigned open = 0; end < text.size && (open > 0 || text.data[end] != ')'); end++) {
        open += text.data[end] == '(';
        open -= text.data[end] == ')';
        if (open == 0 && text.data[end] == '|' && parts->count + 1 < PATTERN_ARGUMENTS_MAX) {
            parts->items[parts->count++] = slice(text, start, end);
            start = end + 1;
        }
    }
    parts->items[parts->count++] = slice(text, start, end);
    return end;
}

// Its share in a choice.
static unsigned weight_of(const Expansion *expansion, Bytes pattern) {
    enum { PREFERRED = 8 };
    const char *word = expansion->word;
    return word && memmem(pattern.data, pattern.size, word, strlen(word)) ? PREFERRED : 1;
}

typedef struct {
    Bytes chosen;
    unsigned total;
} Choice;

static void offer(const Expansion *expansion, const Arguments *alternatives, Choice *choice) {
    for (size_t index = 0; index < alternatives->count; index++) {
        if (choice->total > 0 && pattern_must_end(expansion))
            return;
        unsigned weight = weight_of(expansion, alternatives->items[index]);
        if (random_below(expansion->edit->random, choice->total += weight) < weight)
            choice->chosen = alternatives->items[index];
    }
}

static void offer_rules(const Expansion *expansion, const Rule *rules, Bytes name, Choice *choice) {
    for (const Rule *rule = rules; rule->name; rule++) {
        if (rule->name[0] != (char)name.data[0] || !bytes_equal(bytes_of_text(rule->name), name))
            continue;
        Arguments alternatives;
        split(bytes_of_text(rule->pattern), &alternatives);
        offer(expansion, &alternatives, choice);
    }
}

static void expand_name(Expansion *expansion, Bytes name, Buffer *text) {
    for (size_t index = expansion->variable_count; index-- > 0;)
        if (bytes_equal(expansion->variables[index].name, name)) {
            buffer_append_text(text, buffer_text(&expansion->variables[index].value));
            return;
        }
    Choice choice = {0};
    offer_rules(expansion, expansion->rules, name, &choice);
    offer_rules(expansion, common_rules, name, &choice);
    expansion->failed |= choice.total == 0;
    size_t variable_count = expansion->variable_count;
    expansion->depth++;
    pattern_expand(expansion, choice.chosen, text);
    expansion->depth--;
    unbind_down_to(expansion, variable_count);
}

// `rest` follows a $. Returns how much of it was used.
static size_t expand_reference(Expansion *expansion, Bytes rest, Buffer *text) {
    size_t length = 0;
    while (length < rest.size && (isalnum(rest.data[length]) || rest.data[length] == '_'))
        length++;
    Bytes name = slice(rest, 0, length);
    const PatternFunction *function = pattern_function_named(name);
    if (length > 0 && !function) {
        expand_name(expansion, name, text);
        return length;
    }
    Arguments arguments;
    length += split(slice(rest, length + 1, rest.size), &arguments) + strlen("()");
    if (function) {
        function->expand(expansion, &arguments, text);
    } else {
        Choice choice = {0};
        offer(expansion, &arguments, &choice);
        pattern_expand(expansion, choice.chosen, text);
    }
    return length;
}

void pattern_expand(Expansion *expansion, Bytes pattern, Buffer *text) {
    for (size_t at = 0; at < pattern.size && !expansion->failed;) {
        size_t end = at;
        while (end < pattern.size && pattern.data[end] != '$' && pattern.data[end] != '~')
            end++;
        buffer_append(text, pattern.data + at, end - at);
        at = end + 1;
        if (end < pattern.size && pattern.data[end] == '~')
            buffer_printf(text, ".%x", expansion->suffix);
        else if (end < pattern.size)
            at += expand_reference(expansion, slice(pattern, at, pattern.size), text);
    }
}
