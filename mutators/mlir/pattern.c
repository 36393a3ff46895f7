#include "mutators/mlir/pattern.h"

#include "base/text.h"
#include "mutators/ir/choices.h"
#include "mutators/mlir/bridge.h"
#include "mutators/mlir/literals.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Random *random;
    const Dialect *dialect;
    MlirType type; // $T, or null
    Buffer letters[LETTER_COUNT];
    bool is_bound[LETTER_COUNT];
    unsigned lanes;
    bool shaped;
    Buffer arguments;
    unsigned argument_count;
} Expansion;

static MlirWalkResult find_function(MlirOperation operation, void *found) {
    if (!is_function(operation))
        return MlirWalkResultAdvance;
    *(MlirOperation *)found = operation;
    return MlirWalkResultInterrupt;
}

const Dialect *dialect_of(MlirOperation operation) {
    if (is_named(operation, "builtin.module"))
        mlirOperationWalk(operation, find_function, &operation, MlirWalkPreOrder);
    else if (is_code(operation))
        operation = enclosing_symbol(operation);
    if (is_spirv(operation))
        return &spirv_dialect;
    return text_starts_with(mlir_name(operation), "llvm.") || is_named(operation, "builtin.module")
               ? &llvm_dialect
               : &standard_dialects;
}

const char *pattern_pick(Random *random, const char *const *patterns) {
    const char *chosen = NULL;
    for (size_t total = 0; *patterns; patterns++) {
        size_t weight = 2;
        for (const char *at = *patterns; *at; at++)
            weight += *at == '|';
        total += weight;
        if (random_below(random, total) < weight)
            chosen = *patterns;
    }
    return chosen;
}

static void expand(Expansion *expansion, const char *pattern, Buffer *text);

static void expand_rule(Expansion *expansion, Bytes name, Buffer *text) {
    const char *chosen = "";
    size_t seen = 0;
    for (const Rule *rule = expansion->dialect->rules; rule->name; rule++)
        if (bytes_equal(name, bytes_of_text(rule->name)) &&
            random_one_in(expansion->random, ++seen))
            chosen = rule->pattern;
    expand(expansion, chosen, text);
}

static void expand_letter(Expansion *expansion, unsigned char letter, Buffer *text) {
    Random *random = expansion->random;
    if (expansion->dialect->letters[letter])
        expand(expansion, expansion->dialect->letters[letter], text);
    else if (letter == '[' && expansion->shaped)
        buffer_printf(text, "vector<%ux", expansion->lanes);
    else if (letter == ']' && expansion->shaped)
        buffer_append_text(text, ">");
    else if (letter == 'N')
        buffer_printf(text, "%u", expansion->lanes);
    else if (letter == 'k')
        buffer_printf(text, "%u", random_below(random, expansion->lanes));
    else if (letter == 'd')
        buffer_printf(text, "%u", choose_integer_width(random));
    else if (letter == 'z')
        buffer_printf(text, "%u", choose_array_length(random));
    else if (letter == 'a')
        buffer_printf(text, "%u", choose_address_space(random));
    else if (letter == 'n')
        buffer_printf(text, "%" PRId64, choose_integer(random));
    else if (letter == 's')
        buffer_printf(text, "s%u", random_below(random, 10000));
    else if (letter == 'v')
        literal_write(random, expansion->type, text);
}

static const char *bound_letter(Expansion *expansion, unsigned char letter) {
    Buffer *bound = &expansion->letters[letter];
    if (!expansion->is_bound[letter])
        expand_letter(expansion, letter, bound);
    expansion->is_bound[letter] = true;
    return buffer_text(bound);
}

static void expand_value(Expansion *expansion, unsigned char letter, Buffer *text) {
    unsigned number = expansion->argument_count++;
    buffer_printf(&expansion->arguments, "%s%%in%u: %s", number > 0 ? ", " : "", number,
                  bound_letter(expansion, letter));
    buffer_printf(text, "%%in%u", number);
}

static void expand(Expansion *expansion, const char *pattern, Buffer *text) {
    for (const char *at = pattern; *at; at++) {
        if (*at == '`') {
            const char *end = strchr(++at, '`');
            Buffer part = {0};
            choose_part(expansion->random, (Bytes){(const uint8_t *)at, (size_t)(end - at)}, '|',
                        &part);
            expand(expansion, buffer_text(&part), text);
            buffer_free(&part);
            at = end;
        } else if (at[0] == '%' && at[1] == '$') {
            at += 2;
            expand_value(expansion, (unsigned char)*at, text);
        } else if (*at == '$') {
            buffer_append_text(text, bound_letter(expansion, (unsigned char)*++at));
        } else if (at[0] == '~' && at[1] == '{') {
            const char *name = at + 2;
            at = strchr(name, '}');
            expand_rule(expansion, (Bytes){(const uint8_t *)name, (size_t)(at - name)}, text);
        } else if (*at == '~') {
            expand_letter(expansion, (unsigned char)*++at, text);
        } else {
            buffer_append(text, at, 1);
        }
    }
}

// The caller frees the text. `arguments`, if given, receives the list of the pattern's values.
static Buffer expand_pattern(IrEdit *edit, const char *pattern, MlirType type, Buffer *arguments) {
    Expansion expansion = {
        .random = edit->random, .dialect = dialect_of(edit->point), .type = type};
    expansion.lanes = expansion.dialect->prefers_short_vectors && !random_one_in(edit->random, 5)
                          ? 2 + random_below(edit->random, 3)
                          : choose_vector_length(edit->random);
    expansion.shaped = random_one_in(edit->random, 3);
    expansion.is_bound['T'] = !mlirTypeIsNull(type);
    if (!mlirTypeIsNull(type))
        mlirTypePrint(type, mlir_append, &expansion.letters['T']);
    Buffer text = {0};
    expand(&expansion, pattern, &text);
    if (arguments)
        buffer_append_text(arguments, buffer_text(&expansion.arguments));
    buffer_free(&expansion.arguments);
    for (size_t letter = 0; letter < LETTER_COUNT; letter++)
        buffer_free(&expansion.letters[letter]);
    return text;
}

MlirType pattern_type(IrEdit *edit, const char *pattern) {
    Buffer text = expand_pattern(edit, pattern, (MlirType){NULL}, NULL);
    MlirType type = mlirTypeParseGet(edit->context, mlir_string(buffer_text(&text)));
    buffer_free(&text);
    return type;
}

MlirAttribute pattern_attribute(IrEdit *edit, const char *pattern) {
    Buffer text = expand_pattern(edit, pattern, (MlirType){NULL}, NULL);
    MlirAttribute attribute = mlirAttributeParseGet(edit->context, mlir_string(buffer_text(&text)));
    buffer_free(&text);
    return attribute;
}

MlirOperation pattern_code(IrEdit *edit, const char *pattern, MlirType type) {
    Buffer source = {0};
    buffer_append_text(&source, "\"builtin.module\"() ({\n^entry(");
    Buffer body = expand_pattern(edit, pattern, type, &source);
    buffer_printf(&source, "):\n%s\n}) : () -> ()", buffer_text(&body));
    MlirOperation module = bridge_parse(edit->context, buffer_bytes(&source));
    buffer_free(&body);
    buffer_free(&source);
    return module;
}
