// Walks an instruction's operands as the grammar reads them: which words are ids, literals and
// enumerants, with the parameters of enumerants and the operands of extended instructions.
#pragma once

#include "spirv/module.h"

typedef struct {
    const OperandInfo *next;
    size_t count;
} OperandQueue;

typedef struct {
    size_t index; // into the instruction's operands
    size_t words;
    OperandKind kind; // never a pair, whose halves come one by one
    const char *name;

    // The state of the walk.
    const Module *module;
    const Instruction *instruction;
    OperandQueue expected;
    OperandQueue parameters;
    OperandKind mask_kind;
    uint32_t mask; // the bits whose parameters are still to come
} Operand;

// Words that the grammar does not explain are not visited.
#define FOR_EACH_OPERAND(operand, module, instruction)                                             \
    for (Operand operand = operand_start((module), (instruction)); operand_next(&(operand));)
// Visits the ids that an instruction uses: its result type too, but not its result.
#define FOR_EACH_USE(operand, module, instruction)                                                 \
    for (Operand operand = operand_start((module), (instruction)); operand_next_use(&(operand));)

Operand operand_start(const Module *module, const Instruction *instruction);
bool operand_next(Operand *operand);
bool operand_next_use(Operand *operand);

static inline bool operand_is_id(const Operand *operand) {
    return grammar_kinds[operand->kind].category == CATEGORY_ID;
}

// The set that an OpExtInstImport names, or NULL.
const ExtendedSet *module_extended_set(const Module *module, Id import);
// What an OpExtInst stands for, or NULL.
const GrammarEntry *instruction_extended_info(const Module *module, const Instruction *instruction);
// The opcode with the extended instruction, decoration or execution mode, in 48 bits.
uint64_t instruction_form(const Instruction *instruction);
// Whether it ends where the grammar requires another operand.
bool instruction_lacks_operand(const Module *module, const Instruction *instruction);
bool instruction_uses(const Module *module, const Instruction *instruction, Id id);
// Whether it uses the result of any instruction with that opcode.
bool instruction_uses_opcode(const Module *module, const Instruction *instruction, uint32_t opcode);
// Changes every use of `old_id`, names and decorations included, and returns how many there were.
size_t module_replace_uses(Module *module, Id old_id, Id new_id);
