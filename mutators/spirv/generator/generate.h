// Builds anything in the grammar, with all that it depends on.
#pragma once

#include "mutators/spirv/builder.h"
#include "mutators/spirv/generator/rule_set.h"

enum { GUESSES_MAX = 16 };

// For an instruction that has no rule: which of the stock types each id operand gets.
typedef struct {
    uint8_t choices[GUESSES_MAX];
} Guess;

typedef struct {
    bool careful;           // leave out what no rule covers, such as random flags
    unsigned wrong_binding; // the 1-based number of a variable to get wrong; 0 once that is done
    // Likewise the number of a type. It and every later type of its opcode become `substitute`.
    unsigned wrong_type;
    Id substitute;
    Guess guess;
    bool unsupported;    // set if the module's flavour or version rules out something that was made
    Instruction *latest; // the last one that a recipe made
} Attempt;

// Returns the instruction that stands for the production, or NULL if nothing could be made.
Instruction *generate_production(Builder *builder, const Production *production, Attempt *attempt);
// Makes an OpSpecConstantOp of an opcode.
Instruction *generate_spec_operation(Builder *builder, const GrammarEntry *opcode);
// The type or other id that a definition without parameters gives.
Id generate_named(Builder *builder, const char *definition);
// A value of the type. Unless the builder has a cursor, it is global.
Id generate_value(Builder *builder, Id type);
// The words of any one operand that `owner` could have.
Words generate_operand(Builder *builder, const Instruction *owner, const OperandInfo *operand);
// An enumerant or mask of `owner`, followed by its parameters.
Words generate_enumerant_words(Builder *builder, const Instruction *owner, OperandKind kind,
                               uint32_t word);
// Decorates an id, or often a member if it is a struct. False for id 0.
bool generate_decoration(Builder *builder, Id target, uint32_t decoration);
// Any enumerant of a kind, though more often one of the first and commonest.
uint32_t generate_enumerant(Builder *builder, OperandKind kind);
// A new copy of plain data with the offsets and strides of an explicit layout.
Id generate_layout(Builder *builder, Id type);

// Zero is GLSL's std430.
typedef struct {
    bool is_extended; // std140, which uniform buffers need
    bool is_relaxed;  // as HLSL packs vectors; Vulkan allows it from 1.1 on
    bool is_scalar;   // Vulkan allows it only as a feature
    bool has_gaps;
} LayoutRule;

// A new struct of these members, with the offsets and strides of the rule.
Id generate_block(Builder *builder, Words members, LayoutRule rule);
