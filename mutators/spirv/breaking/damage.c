#include "mutators/spirv/breaking/damage.h"

#include "base/memory.h"
#include "mutators/spirv/editing.h"

enum {
    OPERANDS_DAMAGED_MAX = 10,
    // Neither an enumerant nor, in a small module, an id.
    UNKNOWN_WORD = 0xffff,
    // More than a reader keeps in place, so that its lists and tables must grow.
    MANY_OPERANDS = 8,
    MANY_COPIES = 100,
    WIDER_THAN_A_REGISTER = 128,
};

static bool cut_before(Builder *builder, Instruction *instruction, size_t index) {
    (void)builder;
    instruction->count = (uint16_t)index;
    return true;
}

static bool make_unknown(Builder *builder, Instruction *instruction, size_t index) {
    (void)builder;
    instruction->operands[index] = UNKNOWN_WORD;
    return true;
}

// NULL unless the operand is an id that the instruction uses.
static Instruction *definition_of(const Module *module, const Instruction *instruction,
                                  size_t index) {
    FOR_EACH_USE (use, module, instruction)
        if (use.index == index)
            return module_definition(module, instruction->operands[index]);
    return NULL;
}

// A type for a value, and another type for a type.
static bool make_bool_type(Builder *builder, Instruction *instruction, size_t index) {
    if (!definition_of(builder->module, instruction, index))
        return false;
    instruction->operands[index] = build_bool_type(builder);
    return true;
}

static bool widen_constant(Builder *builder, Instruction *instruction, size_t index) {
    if (!instruction_is(definition_of(builder->module, instruction, index), SpvOpConstant))
        return false;
    instruction->operands[index] =
        build_null(builder, build_int_type(builder, WIDER_THAN_A_REGISTER, false));
    return true;
}

static bool repeat_last_operand(Builder *builder, Instruction *instruction, size_t times) {
    uint32_t last = instruction_operand(instruction, instruction->count - 1U);
    while (times--)
        instruction_append(builder->module, instruction, last);
    return true;
}

static bool add_operand(Builder *builder, Instruction *instruction) {
    return repeat_last_operand(builder, instruction, 1);
}

static bool add_many_operands(Builder *builder, Instruction *instruction) {
    return repeat_last_operand(builder, instruction, MANY_OPERANDS);
}

static bool define_twice(Builder *builder, Instruction *instruction) {
    module_insert(builder->module, instruction, instruction_copy(builder->module, instruction));
    return true;
}

static bool define_many(Builder *builder, Instruction *instruction) {
    if (!instruction_result(instruction))
        return false;
    for (size_t i = 0; i < MANY_COPIES; i++) {
        Instruction *copy = instruction_copy(builder->module, instruction);
        instruction_set(copy, instruction_info(copy)->has_type, module_new_id(builder->module));
        module_insert(builder->module, instruction, copy);
    }
    return true;
}

// Code goes ahead of all functions, and anything else to the module's end.
static bool misplace(Builder *builder, Instruction *instruction) {
    Instruction *before = enclosing_function(instruction)
                              ? module_find(builder->module, SpvOpFunction)
                              : builder->module->last;
    if (before == instruction)
        return false;
    instructions_move(builder->module, instruction, instruction, before);
    return true;
}

static bool decorate(Builder *builder, const Instruction *instruction, Words decorations) {
    Id result = instruction_result(instruction);
    for (size_t i = 0; result && i < decorations.count; i++)
        build_decoration(builder, result, WORDS(decorations.data[i]));
    return result != 0;
}

// All that go on the results of operations and take no parameter.
static bool decorate_as_value(Builder *builder, Instruction *instruction) {
    return decorate(builder, instruction,
                    WORDS(SpvDecorationRelaxedPrecision, SpvDecorationNoContraction,
                          SpvDecorationNoSignedWrap, SpvDecorationNoUnsignedWrap,
                          SpvDecorationRestrictPointer, SpvDecorationAliasedPointer));
}

static bool decorate_as_type(Builder *builder, Instruction *instruction) {
    return decorate(builder, instruction, WORDS(SpvDecorationBlock, SpvDecorationBufferBlock));
}

static bool (*const OF_OPERAND[])(Builder *, Instruction *, size_t index) = {
    cut_before, make_unknown, make_bool_type, widen_constant};
static bool (*const OF_INSTRUCTION[])(Builder *, Instruction *) = {
    add_operand, add_many_operands, define_twice,    define_many,
    misplace,    decorate_as_value, decorate_as_type};

size_t damage_count(const Instruction *instruction) {
    size_t operands =
        instruction->count < OPERANDS_DAMAGED_MAX ? instruction->count : OPERANDS_DAMAGED_MAX;
    return COUNT_OF(OF_INSTRUCTION) + operands * COUNT_OF(OF_OPERAND);
}

bool damage_apply(Builder *builder, Instruction *instruction, size_t number) {
    if (opcode_section(instruction->opcode) == SECTION_GLOBAL && !enclosing_function(instruction))
        builder->global_cursor = instruction;
    if (number < COUNT_OF(OF_INSTRUCTION))
        return OF_INSTRUCTION[number](builder, instruction);
    number -= COUNT_OF(OF_INSTRUCTION);
    return OF_OPERAND[number % COUNT_OF(OF_OPERAND)](builder, instruction,
                                                     number / COUNT_OF(OF_OPERAND));
}
