// Features of constants, pointers and operations.
#include "mutators/input_features/spirv/sites.h"
#include "mutators/spirv/editing.h"
#include "mutators/spirv/indexing.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/pointers.h"
#include "spirv/types.h"

enum { LISTED_MEMBERS_MAX = 16 };

Id insert_value(Module *module, Instruction *before, uint32_t opcode, Id type, Words rest) {
    Instruction *value = instruction_create(module, opcode, WORDS(type, module_new_id(module)));
    instruction_splice(module, value, 2, 0, rest);
    return instruction_result(module_insert(module, before, value));
}

static bool can_spell_zero(const Module *module, Id type) {
    uint32_t members = type_member_count(module, type);
    return type_is_plain_data(module, type) &&
           (type_shape(module, type).lanes == 1 || (members && members <= LISTED_MEMBERS_MAX));
}

bool is_null_constant(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpConstantNull &&
           can_spell_zero(module, instruction_type(instruction));
}

// NOLINTNEXTLINE(misc-no-recursion): plain data is small, and has no cycle.
void spell_zero(Pruning *pruning, Instruction *constant) {
    Module *module = pruning->module;
    Id type = instruction_type(constant);
    Shape shape = type_shape(module, type);
    if (shape.lanes == 1) {
        constant->opcode = shape.scalar == SCALAR_BOOL ? SpvOpConstantFalse : SpvOpConstant;
        for (uint32_t bits = 0; bits < shape.width && bits < 64; bits += 32)
            instruction_append(module, constant, 0);
        return;
    }
    constant->opcode = SpvOpConstantComposite;
    for (uint32_t index = 0; index < type_member_count(module, type); index++) {
        Id member = type_member(module, type, index);
        instruction_append(module, constant,
                           insert_value(module, constant, SpvOpConstantNull, member, NO_WORDS));
        if (can_spell_zero(module, member))
            spell_zero(pruning, constant->previous);
    }
}

bool is_specializable(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode >= SpvOpSpecConstantTrue &&
           instruction->opcode <= SpvOpSpecConstantComposite;
}

void freeze(Pruning *pruning, Instruction *constant) {
    static const uint16_t frozen[] = {SpvOpConstantTrue, SpvOpConstantFalse, SpvOpConstant,
                                      SpvOpConstantComposite};
    constant->opcode = frozen[constant->opcode - SpvOpSpecConstantTrue];
    Instruction *number =
        module_decoration(pruning->module, instruction_result(constant), SpvDecorationSpecId);
    if (number)
        pruning_remove(number);
}

bool is_undefined_pointer(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpUndef && type_pointee(module, instruction_type(instruction));
}

static void list_in_interfaces(Module *module, Id variable, uint32_t storage) {
    if (module_minor_version(module) < 4 && storage != SpvStorageClassInput &&
        storage != SpvStorageClassOutput)
        return;
    FOR_EACH_INSTRUCTION (entry, module)
        if (entry->opcode == SpvOpEntryPoint)
            instruction_append(module, entry, variable);
}

void make_variable(Pruning *pruning, Instruction *pointer) {
    Module *module = pruning->module;
    uint32_t storage = 0;
    type_is_pointer(module, instruction_type(pointer), &storage);
    Instruction *place = pruning->first_function, *user = place;
    if (storage == SpvStorageClassFunction) {
        while (user && !instruction_uses(module, user, instruction_result(pointer)))
            user = user->next;
        Instruction *function = user ? enclosing_function(user) : NULL;
        Instruction *entry = function ? function_entry(function) : NULL;
        if (!entry)
            return;
        place = entry->next;
    } else {
        list_in_interfaces(module, instruction_result(pointer), storage);
    }
    pointer->opcode = SpvOpVariable;
    instruction_append(module, pointer, storage);
    if (place != pointer)
        instructions_move(module, pointer, pointer, place);
}

// A chain with an element steps over whole objects, and may point one past the end.
static bool is_plain_chain(const Instruction *instruction, ChainLayout *layout) {
    return chain_layout(instruction->opcode, layout) && !layout->element && !layout->stride;
}

bool is_chain_without_index(const Module *module, const Instruction *instruction) {
    (void)module;
    ChainLayout layout;
    return is_plain_chain(instruction, &layout) && instruction->count == layout.first_index;
}

// The operand that is such an index, or 0.
static size_t index_out_of_range(const Module *module, const Instruction *instruction) {
    ChainLayout layout;
    if (instruction->opcode == SpvOpVectorExtractDynamic ||
        instruction->opcode == SpvOpVectorInsertDynamic) {
        uint64_t lane;
        size_t last = instruction->count - 1U;
        Id vector = value_type(module, instruction_operand(instruction, 2));
        uint32_t lanes = type_member_count(module, vector);
        return lanes && constant_integer(module, instruction_operand(instruction, last), &lane) &&
                       lane >= lanes
                   ? last
                   : 0;
    }
    if (!is_plain_chain(instruction, &layout))
        return 0;
    FOR_EACH_INDEX (step, module, instruction) {
        uint32_t count = type_member_count(module, step.composite);
        if (count && step.value >= count)
            return step.operand;
    }
    return 0;
}

bool has_index_out_of_range(const Module *module, const Instruction *instruction) {
    return index_out_of_range(module, instruction) != 0;
}

void index_first_member(Pruning *pruning, Instruction *access) {
    Module *module = pruning->module;
    for (size_t operand; (operand = index_out_of_range(module, access));) {
        Id zero = insert_value(module, pruning->first_function, SpvOpConstantNull,
                               value_type(module, access->operands[operand]), NO_WORDS);
        spell_zero(pruning, module_definition(module, zero));
        access->operands[operand] = zero;
    }
}

bool is_bitcast_across_lanes(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpBitcast)
        return false;
    Shape from = type_shape(module, value_type(module, instruction_operand(instruction, 2)));
    Shape to = type_shape(module, instruction_type(instruction));
    return from.lanes && to.lanes && from.lanes != to.lanes;
}

bool builds_vector_of_vectors(const Module *module, const Instruction *instruction) {
    uint32_t lanes = type_shape(module, instruction_type(instruction)).lanes;
    return instruction->opcode == SpvOpCompositeConstruct && instruction->count < 2 + lanes;
}

bool is_image_sample(const Module *module, const Instruction *instruction) {
    (void)module;
    return opcode_samples_image(instruction->opcode);
}

bool has_string_as_value(const Module *module, const Instruction *instruction) {
    return opcode_section(instruction->opcode) == SECTION_FUNCTION &&
           (instruction_uses_opcode(module, instruction, SpvOpString) ||
            instruction_uses_opcode(module, instruction, SpvOpExtInstImport));
}

bool accesses_whole_builtin_block(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpLoad && instruction->opcode != SpvOpStore)
        return false;
    Id pointer = instruction_operand(instruction, instruction->opcode == SpvOpLoad ? 2 : 0);
    Id type = type_pointee(module, value_type(module, pointer));
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpMemberDecorate && instruction_operand(each, 0) == type &&
            instruction_operand(each, 2) == SpvDecorationBuiltIn)
            return true;
    return false;
}

bool has_block_as_value(const Module *module, const Instruction *instruction) {
    if (instruction->opcode == SpvOpCopyMemory)
        return type_is_block(
            module, type_pointee(module, value_type(module, instruction_operand(instruction, 0))));
    return (instruction->opcode == SpvOpLoad || instruction->opcode == SpvOpCompositeConstruct) &&
           type_is_block(module, instruction_type(instruction)) &&
           !accesses_whole_builtin_block(module, instruction);
}

bool selects_lane_of_builtin(const Module *module, const Instruction *instruction) {
    ChainLayout layout;
    if (!is_plain_chain(instruction, &layout) || instruction->count != layout.first_index + 1)
        return false;
    Id base = instruction_operand(instruction, layout.first_index - 1);
    return module_decoration(module, base, SpvDecorationBuiltIn) &&
           type_shape(module, type_pointee(module, value_type(module, base))).lanes > 1 &&
           !id_is_constant(module, instruction_operand(instruction, layout.first_index));
}

// In a kernel that is the usual width.
bool has_wide_index_in_shader(const Module *module, const Instruction *instruction) {
    ChainLayout layout;
    if (!is_plain_chain(instruction, &layout) ||
        !module_has_capability(module, SpvCapabilityShader))
        return false;
    for (size_t at = layout.first_index; at < instruction->count; at++)
        if (type_shape(module, value_type(module, instruction->operands[at])).width == 64)
            return true;
    return false;
}

bool is_phi_of_constant_operation(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpPhi &&
           instruction_uses_opcode(module, instruction, SpvOpSpecConstantOp);
}

bool reduces_vector_of_bools(const Module *module, const Instruction *instruction) {
    return instruction->opcode >= SpvOpGroupNonUniformLogicalAnd &&
           instruction->opcode <= SpvOpGroupNonUniformLogicalXor &&
           type_shape(module, instruction_type(instruction)).lanes > 1;
}

bool copies_with_memory_operands(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpCopyMemory && instruction->count > 2;
}
