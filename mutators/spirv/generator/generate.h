// Builds anything in the grammar, with all that it depends on.
#pragma once

#include "mutators/spirv/builder.h"
#include "mutators/spirv/generator/rulebook.h"

enum { GUESSES_MAX = 16 };

// For an instruction that has no rule: which of the stock types each id operand gets.
typedef struct {
    uint8_t choices[GUESSES_MAX];
} Guess;

typedef struct {
    bool careful;           // leave out what rules do not vouch for, such as random flags
    unsigned wrong_binding; // the 1-based number of a variable to get wrong; 0 once that is done
    Guess guess;
    bool unsupported;    // set if the module's flavour or version rules out something that was made
    Instruction *latest; // the last one that a recipe made
} Attempt;

// Returns the instruction that stands for the topic, or NULL if nothing could be made.
Instruction *generate_topic(Builder *builder, const Topic *topic, Attempt *attempt);
// Makes an OpSpecConstantOp of an opcode.
Instruction *generate_spec_operation(Builder *builder, const GrammarEntry *opcode);
// The type or other id that a definition without parameters gives.
Id generate_named(Builder *builder, const char *definition);
// A value of the type. Unless the builder has a cursor, it is global.
Id generate_value(Builder *builder, Id type);
// The words of one operand of `owner`, with an enumerant's parameters. `word` is the operand
// itself, or GRAMMAR_ABSENT for any.
Words generate_operand(Builder *builder, const Instruction *owner, const OperandInfo *operand,
                       uint32_t word);
// Any enumerant of a kind, though more often one of the first and commonest.
uint32_t generate_enumerant(Builder *builder, OperandKind kind);
// A new copy of plain data with the offsets and strides of an explicit layout.
Id generate_layout(Builder *builder, Id type);
