#include "spirv/grammar.h"

#include <stdlib.h>
#include <string.h>

const GrammarEntry *grammar_find(const GrammarTable *table, uint32_t value) {
    // The common values are numbered from 0 with few gaps, and no entry lies past its value.
    size_t low = 0;
    size_t high = value < table->count ? value + 1 : table->count;
    if (high && table->entries[high - 1].value == value)
        return &table->entries[high - 1];
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table->entries[middle].value == value)
            return &table->entries[middle];
        if (table->entries[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const GrammarEntry *grammar_enumerant(OperandKind kind, uint32_t value) {
    return grammar_find(&grammar_kinds[kind].enumerants, value);
}

static int compare_names(const void *left_item, const void *right_item) {
    const GrammarName *left = left_item;
    const GrammarName *right = right_item;
    if (left->scope != right->scope)
        return left->scope < right->scope ? -1 : 1;
    return strcmp(left->name, right->name);
}

static uint32_t value_named(uint32_t scope, const char *name) {
    GrammarName key = {.name = name, .scope = scope};
    const GrammarName *found =
        bsearch(&key, grammar_names, grammar_name_count, sizeof key, compare_names);
    return found ? found->value : GRAMMAR_ABSENT;
}

uint32_t grammar_opcode_value(const char *name) {
    return value_named(GRAMMAR_ABSENT, name);
}

uint32_t grammar_enumerant_value(OperandKind kind, const char *name) {
    return value_named(kind, name);
}

const GrammarEntry *grammar_opcode_named(const char *name) {
    return grammar_opcode(grammar_opcode_value(name));
}

const GrammarEntry *grammar_enumerant_named(OperandKind kind, const char *name) {
    return grammar_enumerant(kind, grammar_enumerant_value(kind, name));
}

// A non-semantic set's name ends in a revision, and every revision shares one grammar.
static size_t significant_length(const char *import_name) {
    size_t length = strlen(import_name);
    if (strncmp(import_name, "NonSemantic.", strlen("NonSemantic.")) != 0)
        return length + 1;
    while (import_name[length - 1] >= '0' && import_name[length - 1] <= '9')
        length--;
    return length;
}

const ExtendedSet *grammar_set_named(const char *import_name) {
    const ExtendedSet *found = NULL;
    for (size_t i = 0; i < grammar_set_count; i++) {
        const char *name = grammar_sets[i].import_name;
        if (name[0] != import_name[0])
            continue;
        if (strcmp(name, import_name) == 0)
            return &grammar_sets[i];
        if (strncmp(name, import_name, significant_length(name)) == 0)
            found = &grammar_sets[i];
    }
    return found;
}
