// The typing rules, parsed and matched against the grammar.
#pragma once

#include "base/memory.h"
#include "mutators/spirv/generator/recipe.h"
#include "spirv/id_map.h"

typedef enum {
    RULES_DEFINITIONS,  // names for terms
    RULES_INSTRUCTIONS, // a term for each operand, the result type first
    RULES_OPERANDS,     // a term for operands by their name or kind, where a rule gives none
    RULES_PARAMETERS,   // a term for each parameter of an enumerant
    RULES_USES,         // terms that put the enumerant E to use
} RuleRole;

typedef struct {
    const char *names; // patterns with '*'; opcodes go without "Op", operands without spaces
    const char *recipe;
    // Any of: execution models; "shader" or "kernel"; "global" or "last" for the instruction's
    // place; "loose" if the result is often invalid; "otherwise" to skip what has a rule already;
    // "unchecked" if the validator takes nearly any form of it.
    const char *context;
} RuleRow;

typedef struct {
    RuleRole role;
    const char *scope; // "" for the core, or a pattern for extended sets or operand kinds
    const RuleRow *rows;
    size_t count;
} RuleTable;

#define RULE_TABLE(role, scope, rows)                                                              \
    { (role), (scope), (rows), COUNT_OF(rows) }

// Each ends with a table of no rows.
extern const RuleTable vocabulary_rules[];
extern const RuleTable core_rules[];
extern const RuleTable memory_rules[];
extern const RuleTable graphics_rules[];
extern const RuleTable tensor_rules[];
extern const RuleTable extended_rules[];
extern const RuleTable annotation_rules[];
extern const RuleTable kernel_extension_rules[];

enum { RULE_MODELS_MAX = 8 };

typedef struct {
    const Term *recipe;
    uint32_t models[RULE_MODELS_MAX];
    size_t model_count;
    bool for_shaders; // only
    bool for_kernels; // only
    bool global;
    bool last;
    bool loose;
    bool unchecked;
} Rule;

// Something that can be generated: an opcode, an extended instruction or the use of an enumerant.
typedef struct {
    const GrammarEntry *entry;
    const ExtendedSet *set;
    bool is_enumerant;
    const Rule *rule; // NULL if its operands must be guessed
    size_t peers;     // how many productions share the rule
} Production;

typedef struct RuleList RuleList;
struct RuleList {
    const Rule *rule;
    const RuleList *next;
    size_t count;
};

typedef struct {
    Arena arena;
    RecipeContext recipes;
    IdMap by_role[RULES_USES + 1];
    Production *productions;
    size_t production_count;
    size_t production_capacity;
    size_t unmatched_count; // rows and patterns that name something which this grammar lacks
    const char *first_unmatched;
} RuleSet;

// The set must be zero, and must not be moved afterwards.
void rule_set_load(RuleSet *rule_set);
void rule_set_free(RuleSet *rule_set);
// `key` is a GrammarEntry or an OperandInfo. NULL if it has no rule.
const RuleList *rule_set_find(const RuleSet *rule_set, RuleRole role, const void *key);
// The term that a definition without parameters stands for. It must exist.
const Term *rule_set_definition(const RuleSet *rule_set, const char *name);
