#include "mutators/spirv/generator/rule_set.h"

#include "base/text.h"
#include "mutators/spirv/generator/evaluate.h"

#include <stdlib.h>
#include <string.h>

// The grammar's tables lie close together, so the low bits of an address identify an entry.
static uint32_t key_number(const void *key) {
    return (uint32_t)(uintptr_t)key | 1;
}

const RuleList *rule_set_find(const RuleSet *rule_set, RuleRole role, const void *key) {
    return id_map_get(&rule_set->by_role[role], key_number(key));
}

const Term *rule_set_definition(const RuleSet *rule_set, const char *name) {
    const Definition *definition = rule_set->recipes.definitions;
    while (definition->name[0] != name[0] || !text_equal(definition->name, name))
        definition = definition->earlier;
    return definition->body->children;
}

// The pattern ends at a space. Spaces in the name are skipped, and case does not matter.
static bool matches(const char *pattern, const char *name) {
    for (;; pattern++, name++) {
        while (*name == ' ')
            name++;
        if (*pattern == '*')
            return matches(pattern + 1, name) || (*name && matches(pattern, name + 1));
        if (!*pattern || *pattern == ' ')
            return !*name;
        if (!*name || (*pattern | 0x20) != (*name | 0x20))
            return false;
    }
}

static const char *next_word(const char *text) {
    text += strcspn(text, " ");
    return text + (*text == ' ');
}

static bool has_word(const char *text, const char *word) {
    for (; text && *text; text = next_word(text))
        if (matches(text, word))
            return true;
    return false;
}

static void note_unmatched(RuleSet *rule_set, const char *names) {
    if (rule_set->unmatched_count++ == 0)
        rule_set->first_unmatched = names;
}

static const Rule *parse_rule(RuleSet *rule_set, const RuleRow *row) {
    Rule *rule = ARENA_ARRAY(&rule_set->arena, Rule, 1);
    *rule = (Rule){.recipe = recipe_parse(&rule_set->recipes, row->recipe),
                   .for_shaders = has_word(row->context, "shader"),
                   .for_kernels = has_word(row->context, "kernel"),
                   .global = has_word(row->context, "global"),
                   .last = has_word(row->context, "last"),
                   .loose = has_word(row->context, "loose"),
                   .unchecked = has_word(row->context, "unchecked")};
    for (const char *word = row->context; word && *word; word = next_word(word)) {
        char name[64];
        TEXT_FORMAT(name, "%.*s", (int)strcspn(word, " "), word);
        uint32_t model = grammar_enumerant_value(KIND_ExecutionModel, name);
        if (model != GRAMMAR_ABSENT && rule->model_count < RULE_MODELS_MAX)
            rule->models[rule->model_count++] = model;
    }
    rule->for_shaders |= rule->model_count > 0;
    return rule;
}

typedef struct {
    RuleSet *rule_set;
    RuleRole role;
    const Rule *rule;
    const char *pattern;
    bool otherwise;
    size_t match_count;
} Matcher;

static bool attach(Matcher *matcher, const void *key) {
    const RuleList *earlier = rule_set_find(matcher->rule_set, matcher->role, key);
    matcher->match_count++;
    if (earlier && (matcher->otherwise || earlier->rule == matcher->rule))
        return false;
    RuleList *list = ARENA_ARRAY(&matcher->rule_set->arena, RuleList, 1);
    *list = (RuleList){matcher->rule, earlier, earlier ? earlier->count + 1 : 1};
    id_map_put(&matcher->rule_set->by_role[matcher->role], key_number(key), list);
    return true;
}

static void add_production(RuleSet *rule_set, Production production) {
    ARRAY_PUSH(rule_set->productions, rule_set->production_count, rule_set->production_capacity,
               production);
}

static void match_entry(Matcher *matcher, const GrammarEntry *entry, const ExtendedSet *set) {
    if (matcher->role == RULES_OPERANDS) {
        for (size_t i = 0; i < entry->operand_count; i++) {
            const OperandInfo *operand = &entry->operands[i];
            if (matches(matcher->pattern, operand->name) ||
                (operand->kind != KIND_IdRef &&
                 matches(matcher->pattern, grammar_kinds[operand->kind].name)))
                attach(matcher, operand);
        }
        return;
    }
    bool is_opcode = matcher->role == RULES_INSTRUCTIONS && !set;
    if (matches(matcher->pattern, entry->name + (is_opcode ? strlen("Op") : 0)) &&
        attach(matcher, entry) && matcher->role != RULES_PARAMETERS)
        add_production(matcher->rule_set,
                       (Production){entry, set, matcher->role == RULES_USES, matcher->rule, 1});
}

static void match_table(Matcher *matcher, const GrammarTable *table, const ExtendedSet *set) {
    for (size_t i = 0; i < table->count; i++)
        match_entry(matcher, &table->entries[i], set);
}

typedef struct {
    const GrammarTable *table;
    const ExtendedSet *set;
} ScopePart;

enum { SCOPE_PARTS_MAX = 16 };

static size_t find_scope(const char *scope, ScopePart *parts) {
    size_t count = 0;
    if (!scope[0])
        parts[count++] = (ScopePart){&grammar_opcodes, NULL};
    for (size_t i = 0; i < grammar_set_count && count < SCOPE_PARTS_MAX; i++)
        if (has_word(scope, grammar_sets[i].import_name))
            parts[count++] = (ScopePart){&grammar_sets[i].instructions, &grammar_sets[i]};
    for (size_t i = 0; i < grammar_kind_count && count < SCOPE_PARTS_MAX; i++)
        if (grammar_kinds[i].enumerants.count && text_equal(scope, grammar_kinds[i].name))
            parts[count++] = (ScopePart){&grammar_kinds[i].enumerants, NULL};
    return count;
}

static void load_table(RuleSet *rule_set, const RuleTable *table) {
    ScopePart parts[SCOPE_PARTS_MAX];
    size_t part_count = find_scope(table->scope, parts);
    for (const RuleRow *row = table->rows; row < table->rows + table->count; row++) {
        if (table->role == RULES_DEFINITIONS) {
            if (recipe_define(&rule_set->recipes, row->names, row->recipe)->absent)
                note_unmatched(rule_set, row->names);
            continue;
        }
        Matcher matcher = {rule_set,
                           table->role,
                           parse_rule(rule_set, row),
                           row->names,
                           has_word(row->context, "otherwise") || table->role == RULES_OPERANDS,
                           0};
        size_t first_production = rule_set->production_count;
        for (; *matcher.pattern; matcher.pattern = next_word(matcher.pattern)) {
            matcher.match_count = 0;
            for (size_t i = 0; i < part_count && !matcher.rule->recipe->absent; i++)
                match_table(&matcher, parts[i].table, parts[i].set);
            if (matcher.match_count == 0)
                note_unmatched(rule_set, matcher.pattern);
        }
        for (size_t i = first_production; i < rule_set->production_count; i++)
            rule_set->productions[i].peers = rule_set->production_count - first_production;
    }
}

static void add_guessed_productions(RuleSet *rule_set, const GrammarTable *table,
                                    const ExtendedSet *set) {
    for (size_t i = 0; i < table->count; i++)
        if (!rule_set_find(rule_set, RULES_INSTRUCTIONS, &table->entries[i]))
            add_production(
                rule_set,
                (Production){.entry = &table->entries[i], .set = set, .peers = table->count});
}

void rule_set_load(RuleSet *rule_set) {
    static const RuleTable *const files[] = {
        vocabulary_rules, core_rules,     memory_rules,     graphics_rules,
        tensor_rules,     extended_rules, annotation_rules, kernel_extension_rules};
    rule_set->recipes =
        (RecipeContext){.arena = &rule_set->arena, .find_primitive = primitive_number};
    for (size_t role = 0; role < COUNT_OF(rule_set->by_role); role++)
        rule_set->by_role[role].arena = &rule_set->arena;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (const RuleTable *table = files[i]; table->rows; table++)
            load_table(rule_set, table);
    add_guessed_productions(rule_set, &grammar_opcodes, NULL);
    for (size_t i = 0; i < grammar_set_count; i++)
        add_guessed_productions(rule_set, &grammar_sets[i].instructions, &grammar_sets[i]);
}

void rule_set_free(RuleSet *rule_set) {
    arena_free(&rule_set->arena);
    free(rule_set->productions);
}
