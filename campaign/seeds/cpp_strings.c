#include "campaign/seeds/cpp_strings.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "base/memory.h"
#include "campaign/seeds/cpp_tokens.h"

#include <stdlib.h>
#include <string.h>

enum { PARAMETERS_MAX = 12, NESTING_MAX = 64, VALUE_SIZE_MAX = 1 << 20 };
// In the value of a function, this byte and then a letter from 'a' stand for a parameter.
enum { PARAMETER_MARK = '\1' };

// A variable, or a function with what it returns.
typedef struct {
    Buffer value;
    Buffer defaults[PARAMETERS_MAX];
} Symbol;

typedef struct {
    const CppToken *at;
    KeyMap symbol_numbers; // by the name's hash: 1 + an index into `symbols`
    Symbol **symbols;
    size_t symbol_count;
    size_t symbol_capacity;
    Symbol *function; // that was declared last
    unsigned nesting;
    TestPartList found;
    KeyMap is_piece; // by the hash of each string that was found
} Scan;

static Symbol *symbol_named(Scan *scan, const CppToken *name) {
    uint64_t *number = key_map_at(&scan->symbol_numbers, hash_bytes(name->text));
    if (!*number) {
        ARRAY_PUSH(scan->symbols, scan->symbol_count, scan->symbol_capacity,
                   memory_zeroed(1, sizeof(Symbol)));
        *number = scan->symbol_count;
    }
    return scan->symbols[*number - 1];
}

static bool accept(Scan *scan, const char *text) {
    bool is_next = cpp_token_is(scan->at, text);
    scan->at += is_next;
    return is_next;
}

static bool is_module(const Buffer *value) {
    return strstr(buffer_text(value), "OpMemoryModel") &&
           !strchr(buffer_text(value), PARAMETER_MARK);
}

static void note_string(Scan *scan, const Buffer *value, size_t line) {
    uint64_t hash = is_module(value) ? hash_bytes(buffer_bytes(value)) : 0;
    if (hash && !key_map_find(&scan->is_piece, hash)) {
        key_map_at(&scan->is_piece, hash);
        test_parts_add(&scan->found, buffer_bytes(value), NULL, line);
    }
}

// A string that others are appended to is a piece, unless it already ends a function.
static void note_piece(Scan *scan, const Buffer *piece) {
    if (is_module(piece) && !strstr(buffer_text(piece), "OpFunctionEnd"))
        *key_map_at(&scan->is_piece, hash_bytes(buffer_bytes(piece))) = true;
}

static void append(Scan *scan, Buffer *value, const Buffer *piece) {
    if (!piece->size || value->size + piece->size > VALUE_SIZE_MAX)
        return;
    if (value->size) {
        note_piece(scan, value);
        note_piece(scan, piece);
    }
    buffer_append(value, piece->data, piece->size);
}

static void read_expression(Scan *scan, Buffer *value);

// Reads up to and including the ")". An argument's value is that of its first expression.
static size_t read_arguments(Scan *scan, Buffer *arguments) {
    size_t index = 0;
    for (bool is_first = true; scan->at->kind != TOKEN_END && !accept(scan, ")");) {
        Buffer other = {0};
        if (accept(scan, ",")) {
            index++;
            is_first = true;
            continue;
        }
        read_expression(scan, is_first && index < PARAMETERS_MAX ? &arguments[index] : &other);
        is_first = false;
        buffer_free(&other);
    }
    return index + 1;
}

// With no function, it is a cast or a pair of parentheses, which gives its first argument.
static void read_call(Scan *scan, const Symbol *function, Buffer *value) {
    Buffer arguments[PARAMETERS_MAX] = {0};
    size_t count = accept(scan, ")") ? 0 : read_arguments(scan, arguments);
    if (!function)
        buffer_assign(value, buffer_bytes(&arguments[0]));
    for (const char *at = function ? buffer_text(&function->value) : ""; *at;) {
        size_t length = strcspn(at, (char[]){PARAMETER_MARK, 0});
        buffer_append(value, at, length);
        at += length;
        if (!*at || !*++at)
            break;
        size_t index = (size_t)(*at++ - 'a');
        if (index < PARAMETERS_MAX)
            append(scan, value, index < count ? &arguments[index] : &function->defaults[index]);
    }
    for (size_t i = 0; i < PARAMETERS_MAX; i++)
        buffer_free(&arguments[i]);
}

// Always takes a token, but for the last.
static void read_operand(Scan *scan, Buffer *value) {
    const CppToken *token = scan->at;
    if (token->kind == TOKEN_STRING) {
        while (scan->at->kind == TOKEN_STRING)
            cpp_append_string(value, scan->at++);
        return;
    }
    scan->at += token->kind != TOKEN_END;
    if (cpp_token_is(token, "("))
        read_call(scan, NULL, value);
    if (token->kind != TOKEN_WORD)
        return;
    for (; cpp_token_is(scan->at, "::") && scan->at[1].kind == TOKEN_WORD; scan->at += 2)
        token = scan->at + 1;
    if (accept(scan, "("))
        read_call(scan, cpp_token_is(token, "string") ? NULL : symbol_named(scan, token), value);
    else
        buffer_assign(value, buffer_bytes(&symbol_named(scan, token)->value));
    // Such as ".str()" and ".c_str()".
    while (cpp_token_is(scan->at, ".") && scan->at[1].kind == TOKEN_WORD &&
           cpp_token_is(scan->at + 2, "(") && cpp_token_is(scan->at + 3, ")"))
        scan->at += 4;
}

// Appends to `value`.
static void read_expression(Scan *scan, Buffer *value) {
    size_t line = scan->at->line;
    if (scan->nesting == NESTING_MAX) {
        scan->at += scan->at->kind != TOKEN_END;
        return;
    }
    scan->nesting++;
    do {
        Buffer operand = {0};
        read_operand(scan, &operand);
        append(scan, value, &operand);
        buffer_free(&operand);
    } while (accept(scan, "+") || accept(scan, "<<"));
    scan->nesting--;
    note_string(scan, value, line);
}

// Whether "TYPE NAME(...) {" has its name here.
static bool is_definition(const CppToken *first, const CppToken *name) {
    if (name == first || name->kind != TOKEN_WORD || !cpp_token_is(name + 1, "(") ||
        (name[-1].kind != TOKEN_WORD && !cpp_token_is(name - 1, "*")) ||
        cpp_token_is(name - 1, "else"))
        return false;
    const CppToken *at = name + 2;
    for (size_t depth = 1; depth && at->kind != TOKEN_END && !cpp_token_is(at, ";"); at++)
        depth += (size_t)(cpp_token_is(at, "(") - cpp_token_is(at, ")"));
    return cpp_token_is(at + cpp_token_is(at, "const"), "{");
}

static void read_definition(Scan *scan) {
    scan->function = symbol_named(scan, scan->at);
    scan->at += 2;
    for (size_t index = 0; scan->at->kind != TOKEN_END && !cpp_token_is(scan->at, "{");) {
        const CppToken *token = scan->at++;
        index += cpp_token_is(token, ",");
        bool is_name = token->kind == TOKEN_WORD && index < PARAMETERS_MAX &&
                       scan->at->kind == TOKEN_MARK && strchr(",)=", *scan->at->text.data);
        if (!is_name)
            continue;
        const uint8_t mark[] = {PARAMETER_MARK, (uint8_t)('a' + index)};
        buffer_assign(&symbol_named(scan, token)->value, (Bytes){mark, sizeof mark});
        Buffer initial = {0};
        if (accept(scan, "="))
            read_expression(scan, &initial);
        buffer_free(&scan->function->defaults[index]);
        scan->function->defaults[index] = initial;
    }
}

static void assign(Scan *scan, Symbol *symbol, bool appends) {
    Buffer value = {0};
    if (appends)
        buffer_assign(&value, buffer_bytes(&symbol->value));
    read_expression(scan, &value);
    buffer_free(&symbol->value);
    symbol->value = value;
}

static void read_statement(Scan *scan, const CppToken *first) {
    const CppToken *token = scan->at, *next = token + 1;
    bool is_word = token->kind == TOKEN_WORD;
    if (is_definition(first, token)) {
        read_definition(scan);
    } else if (scan->function && accept(scan, "return")) {
        assign(scan, scan->function, false);
    } else if (is_word &&
               (cpp_token_is(next, "=") || cpp_token_is(next, "+=") || cpp_token_is(next, "<<"))) {
        scan->at += 2;
        assign(scan, symbol_named(scan, token), !cpp_token_is(next, "="));
    } else if (is_word && cpp_token_is(next, "[") && cpp_token_is(next + 1, "]") &&
               cpp_token_is(next + 2, "=")) {
        scan->at += 4;
        assign(scan, symbol_named(scan, token), false);
    } else if (is_word && token > first && token[-1].kind == TOKEN_WORD &&
               cpp_token_is(next, ";")) {
        buffer_resize(&symbol_named(scan, scan->at++)->value, 0);
    } else {
        Buffer value = {0};
        read_expression(scan, &value);
        buffer_free(&value);
    }
}

void cpp_find_modules(const char *source, TestPartList *parts) {
    CppToken *tokens = cpp_tokenize(source);
    Scan scan = {.at = tokens};
    while (scan.at->kind != TOKEN_END)
        read_statement(&scan, tokens);
    for (size_t i = 0; i < scan.found.count; i++) {
        Bytes text = buffer_bytes(&scan.found.items[i].text);
        if (!*key_map_at(&scan.is_piece, hash_bytes(text)))
            test_parts_add(parts, text, NULL, scan.found.items[i].line);
    }
    for (size_t i = 0; i < scan.symbol_count; i++) {
        buffer_free(&scan.symbols[i]->value);
        for (size_t j = 0; j < PARAMETERS_MAX; j++)
            buffer_free(&scan.symbols[i]->defaults[j]);
        free(scan.symbols[i]);
    }
    free(scan.symbols);
    key_map_free(&scan.symbol_numbers);
    key_map_free(&scan.is_piece);
    test_parts_free(&scan.found);
    free(tokens);
}
