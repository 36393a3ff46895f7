// Runs recipes. This is shared by the files of the generator; mutations use generate.h.
#pragma once

#include "mutators/spirv/generator/generate.h"

typedef enum {
    VALUE_DEFAULT,   // the operand decides
    VALUE_END,       // no optional operand follows
    VALUE_NUMBER,    // where an id is needed, a 32-bit constant
    VALUE_ENUMERANT, // by name, as its kind is known only where it is used
    VALUE_TEXT,      // where an id is needed, an OpString
    VALUE_TYPE,      // where a value is needed, one of this type
    VALUE_ID,
} ValueKind;

typedef struct {
    ValueKind kind;
    uint32_t word;
    const char *text;
} Value;

enum { ARGUMENTS_MAX = 24, VARIABLE_COUNT = 26 };

typedef struct {
    Value items[ARGUMENTS_MAX];
    size_t count;
    size_t taken;
} Arguments;

typedef struct {
    Value variables[VARIABLE_COUNT];
} Scope;

#define VARIABLE(scope, letter) ((scope)->variables[(letter) - 'A'])

typedef struct {
    Builder *builder;
    const RuleSet *rule_set;
    const ExtendedSet *set; // in which %names are looked up
    Attempt *attempt;
    bool constants_only; // no code may be made, as the operands are those of a declaration
    unsigned depth;
    size_t guesses_used;
} Generator;

static inline Value number_value(uint32_t number) {
    return (Value){VALUE_NUMBER, number, NULL};
}

static inline Value type_value(Id type) {
    return (Value){VALUE_TYPE, type, NULL};
}

static inline Value id_value(Id id) {
    return (Value){VALUE_ID, id, NULL};
}

// evaluate.c
Value evaluate(Generator *generator, Scope *scope, const Term *term);
// Evaluates a term's children in order, but for those marked to come after.
void evaluate_list(Generator *generator, Scope *scope, const Term *list, Arguments *arguments);
void evaluate_afterwards(Generator *generator, Scope *scope, const Term *list);
const Term *term_child(const Term *term, size_t index);
// The next argument, or the default when none is left.
Value take_argument(Arguments *arguments);
// What a value means to an operand that wants a type, any other id, or an enumerant or mask.
Id value_as_type(Generator *generator, Value value);
Id value_as_id(Generator *generator, Value value);
uint32_t value_as_enumerant(Generator *generator, Value value, OperandKind kind);

// emit.c
// Adds an instruction whose operands are `arguments` and, after those, defaults.
Instruction *emit_instruction(Generator *generator, Scope *scope, const Production *production,
                              Arguments *arguments);
// The same by the production's rule, or by guesses if it has none.
Instruction *emit_production(Generator *generator, const Production *production);
// A production for an instruction, with one of its rules.
Production emit_choose_rule(Generator *generator, const GrammarEntry *entry,
                            const ExtendedSet *set);
// The same for an opcode, but rules that often give an invalid result count too.
Production emit_choose_loose_rule(Generator *generator, const GrammarEntry *entry);
void emit_operand(Generator *generator, Scope *scope, Instruction *instruction,
                  const OperandInfo *operand, Arguments *arguments);

// primitives.c
uint32_t primitive_number(const char *name);
Value primitive_call(Generator *generator, Scope *scope, const Term *call);
