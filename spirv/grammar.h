// The SPIR-V grammar, as tables generated from SPIRV-Headers.
//
// Code may use the Spv* enumerators of SPIRV-Headers 1.3.239. Anything newer is looked up by name,
// and is absent when the headers that the program was built with lack it.
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The operand kinds that code names. The grammar's other kinds are numbered after them.
// clang-format off
#define NAMED_KINDS(X)                                                                             \
    X(IdResultType) X(IdResult) X(IdRef) X(IdScope) X(IdMemorySemantics)                           \
    X(LiteralInteger) X(LiteralString) X(LiteralContextDependentNumber) X(LiteralExtInstInteger)   \
    X(LiteralSpecConstantOpInteger) X(PairLiteralIntegerIdRef)                                     \
    X(AddressingModel) X(BuiltIn) X(Capability) X(Decoration) X(Dim) X(ExecutionMode)              \
    X(ExecutionModel) X(FunctionControl) X(ImageFormat) X(ImageOperands) X(LoopControl)            \
    X(MemoryAccess) X(MemoryModel) X(MemorySemantics) X(Scope) X(SelectionControl) X(StorageClass)
// clang-format on

typedef enum {
#define KIND_ENUMERATOR(name) KIND_##name,
    NAMED_KINDS(KIND_ENUMERATOR)
#undef KIND_ENUMERATOR
} OperandKind;

typedef enum {
    CATEGORY_ID,
    CATEGORY_LITERAL,
    CATEGORY_VALUE_ENUM,
    CATEGORY_BIT_ENUM,
    CATEGORY_PAIR,
} KindCategory;

typedef enum { QUANTITY_ONE, QUANTITY_OPTIONAL, QUANTITY_ANY } Quantity;

typedef struct {
    OperandKind kind;
    Quantity quantity;
    const char *name; // such as "Pointer"; "" if the grammar gives none
} OperandInfo;

enum { MINOR_NEVER = 255 };
#define GRAMMAR_ABSENT UINT32_MAX

// An opcode, an extended instruction or an enumerant.
typedef struct {
    const char *name;
    const char *family; // an opcode's class, such as "Arithmetic"; otherwise ""
    uint32_t value;
    uint8_t first_minor; // it is in the core of SPIR-V 1.first to 1.last; MINOR_NEVER for neither
    uint8_t last_minor;
    bool has_type;
    bool has_result;
    bool is_type;     // OpType*
    bool is_constant; // OpConstant* and OpSpecConstant*
    uint8_t operand_count;
    uint8_t capability_count;
    uint8_t extension_count;
    const OperandInfo *operands;   // for an enumerant, its parameters
    const uint32_t *capabilities;  // any one enables it; for a capability, those that it implies
    const char *const *extensions; // any one enables it
} GrammarEntry;

// Sorted by value, with one entry for each value.
typedef struct {
    const GrammarEntry *entries;
    size_t count;
} GrammarTable;

typedef struct {
    const char *name;
    KindCategory category;
    GrammarTable enumerants;
    OperandInfo halves[2]; // of a pair
} KindInfo;

typedef struct {
    const char *import_name; // as OpExtInstImport spells it
    GrammarTable instructions;
} ExtendedSet;

typedef struct {
    const char *name;
    uint32_t scope; // an operand kind, or GRAMMAR_ABSENT for an opcode
    uint32_t value;
} GrammarName;

extern const GrammarTable grammar_opcodes;
extern const KindInfo grammar_kinds[];
extern const size_t grammar_kind_count;
extern const ExtendedSet grammar_sets[];
extern const size_t grammar_set_count;
// For the look-ups below: each opcode's position plus one, and all names, sorted, with aliases.
extern const uint16_t grammar_opcode_positions[];
extern const size_t grammar_opcode_limit;
extern const GrammarName grammar_names[];
extern const size_t grammar_name_count;

// Every look-up returns NULL for what the grammar does not have.
static inline const GrammarEntry *grammar_opcode(uint32_t opcode) {
    unsigned position = opcode < grammar_opcode_limit ? grammar_opcode_positions[opcode] : 0;
    return position ? &grammar_opcodes.entries[position - 1] : NULL;
}

const GrammarEntry *grammar_find(const GrammarTable *table, uint32_t value);
const GrammarEntry *grammar_enumerant(OperandKind kind, uint32_t value);
const GrammarEntry *grammar_opcode_named(const char *name);
const GrammarEntry *grammar_enumerant_named(OperandKind kind, const char *name);
const ExtendedSet *grammar_set_named(const char *import_name);

// The value of an opcode or enumerant that older headers lack, or GRAMMAR_ABSENT.
uint32_t grammar_opcode_value(const char *name);
uint32_t grammar_enumerant_value(OperandKind kind, const char *name);
