// Interface variables, buffer blocks, struct members and decoration groups.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/chains.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/reduction/steps.h"

// More than any one of the types below takes.
enum { LOCATIONS_PER_TYPE = 16 };

static bool is_graphics_stage(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpEntryPoint && instruction->count > 2 &&
           instruction->operands[0] <= SpvExecutionModelFragment;
}

static uint32_t free_location(const Module *module) {
    uint32_t location = 0;
    FOR_EACH_INSTRUCTION (decoration, module) {
        size_t at = decoration->opcode == SpvOpMemberDecorate ? 2 : 1;
        if ((decoration->opcode == SpvOpDecorate || at == 2) &&
            instruction_operand(decoration, at) == SpvDecorationLocation &&
            instruction_operand(decoration, at + 1) + LOCATIONS_PER_TYPE > location)
            location = instruction_operand(decoration, at + 1) + LOCATIONS_PER_TYPE;
    }
    return location;
}

static Id build_varying_type(Builder *builder) {
    Random *random = builder->random;
    Shape shape =
        builder_random_shape(builder, random_one_in(random, 3) ? SCALAR_INT : SCALAR_FLOAT);
    shape.width = shape.width < 32 ? 32 : shape.width;
    Id type = build_shape_type(builder, shape);
    if (shape.scalar == SCALAR_FLOAT && shape.lanes > 1 && random_one_in(random, 4))
        type = build_global(builder, SpvOpTypeMatrix, 0, WORDS(type, 2 + random_below(random, 3)));
    return random_one_in(random, 4) ? build_array_type(builder, type, 2) : type;
}

// A Block whose members have their own locations.
static Id build_varying_block(Builder *builder, uint32_t location, bool is_flat) {
    Id first = build_varying_type(builder);
    Id block =
        build_new_global(builder, SpvOpTypeStruct, 0, WORDS(first, build_varying_type(builder)));
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    for (uint32_t member = 0; member < 2; member++) {
        build_member_decoration(
            builder, block, member,
            WORDS(SpvDecorationLocation, location + member * LOCATIONS_PER_TYPE));
        if (is_flat)
            build_member_decoration(builder, block, member, WORDS(SpvDecorationFlat));
    }
    return block;
}

static bool is_per_vertex(uint32_t model, bool is_input) {
    return model == SpvExecutionModelTessellationControl ||
           (is_input && (model == SpvExecutionModelTessellationEvaluation ||
                         model == SpvExecutionModelGeometry));
}

static void read_part(Builder *builder, Id pointer) {
    Instruction *chain = build_chain_from(builder, SpvOpAccessChain, pointer);
    if (chain &&
        type_is_plain_data(builder->module, type_pointee(builder->module, instruction_type(chain))))
        build_aligned_load(builder, instruction_result(chain));
}

static bool add_interface_variable(Builder *builder) {
    Module *module = builder->module;
    Random *random = builder->random;
    if (builder_is_kernel(builder))
        return false;
    if (!builder_pick(builder, is_graphics_stage))
        build_entry_point(builder, random_below(random, SpvExecutionModelFragment + 1));
    Instruction *entry = builder_pick(builder, is_graphics_stage);
    if (!entry ||
        !code_place_at_end(builder, function_entry(module_definition(module, entry->operands[1]))))
        return false;
    uint32_t model = entry->operands[0];
    bool is_input = random_one_in(random, 2);
    bool is_flat = is_input && model == SpvExecutionModelFragment;
    bool is_block = random_one_in(random, 4);
    uint32_t location = free_location(module);
    uint32_t storage = is_input ? SpvStorageClassInput : SpvStorageClassOutput;
    Id element =
        is_block ? build_varying_block(builder, location, is_flat) : build_varying_type(builder);
    Id type = is_per_vertex(model, is_input) ? build_array_type(builder, element, 3) : element;
    Id variable = build_new_global(builder, SpvOpVariable,
                                   build_pointer_type(builder, storage, type), WORDS(storage));
    instruction_append(module, entry, variable);
    if (!is_block)
        build_decoration(builder, variable, WORDS(SpvDecorationLocation, location));
    if (is_flat)
        build_decoration(builder, variable, WORDS(SpvDecorationFlat));
    Shape shape = type_shape(module, element);
    if (shape.width == 32 && random_one_in(random, 2))
        build_decoration(builder, variable,
                         WORDS(SpvDecorationComponent, random_below(random, 5 - shape.lanes)));
    if (is_input || is_block)
        read_part(builder, variable);
    else
        build_code(builder, SpvOpStore, 0, WORDS(variable, build_value(builder, type)));
    return true;
}

static bool is_push_constant(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpVariable &&
           instruction_operand(instruction, 2) == SpvStorageClassPushConstant;
}

static bool add_buffer(Builder *builder) {
    static const uint32_t storages[] = {
        SpvStorageClassUniform,       SpvStorageClassUniform,
        SpvStorageClassStorageBuffer, SpvStorageClassStorageBuffer,
        SpvStorageClassPushConstant,  SpvStorageClassPhysicalStorageBuffer};
    uint32_t storage = RANDOM_ITEM(builder->random, storages);
    if (builder_is_kernel(builder) ||
        (storage == SpvStorageClassPushConstant && builder_pick(builder, is_push_constant)))
        return false;
    read_part(builder, build_buffer(builder, storage));
    return true;
}

static bool is_offset(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpMemberDecorate && instruction->count == 4 &&
           instruction->operands[2] == SpvDecorationOffset;
}

// Moves a member, and all that lie behind it, by a multiple of every alignment.
static bool pad_block(Builder *builder) {
    const Instruction *picked = builder_pick(builder, is_offset);
    if (!picked || !type_is_block(builder->module, picked->operands[0]))
        return false;
    uint32_t from = picked->operands[3];
    uint32_t padding = 32U << random_below(builder->random, 24);
    FOR_EACH_INSTRUCTION (offset, builder->module)
        if (is_offset(builder->module, offset) && offset->operands[0] == picked->operands[0] &&
            offset->operands[3] >= from)
            offset->operands[3] += padding;
    return true;
}

// Such as the pair that OpIAddCarry returns.
static bool has_prescribed_members(const Module *module, Id structure) {
    FOR_EACH_INSTRUCTION (user, module) {
        uint32_t opcode = user->opcode;
        if (instruction_type(user) == structure && opcode_section(opcode) == SECTION_FUNCTION &&
            opcode > SpvOpTranspose && opcode != SpvOpPhi)
            return true;
    }
    return false;
}

static bool remove_member(Builder *builder) {
    Instruction *structure = builder_pick_opcode(builder, SpvOpTypeStruct);
    if (!structure || structure->count < 3 ||
        has_prescribed_members(builder->module, instruction_result(structure)))
        return false;
    Pruning pruning = pruning_start(builder->module);
    step_remove_member(&pruning, structure, random_below(builder->random, structure->count - 1U));
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    return true;
}

static bool is_groupable(const Module *module, const Instruction *instruction) {
    (void)module;
    size_t at = instruction->opcode == SpvOpMemberDecorate ? 2 : 1;
    return (instruction->opcode == SpvOpDecorate || at == 2) && instruction->count > at &&
           instruction->operands[at] != SpvDecorationBuiltIn;
}

static bool group_decoration(Builder *builder) {
    Module *module = builder->module;
    Instruction *decoration = builder_pick(builder, is_groupable);
    if (!decoration || id_is(module, decoration->operands[0], SpvOpDecorationGroup))
        return false;
    bool of_member = decoration->opcode == SpvOpMemberDecorate;
    Id group = module_new_id(module);
    build_in_section(builder, SpvOpDecorationGroup, WORDS(group));
    Instruction *application = build_in_section(
        builder, of_member ? SpvOpGroupMemberDecorate : SpvOpGroupDecorate, WORDS(group));
    instruction_splice(module, application, 1, 0, (Words){decoration->operands, 1U + of_member});
    instruction_splice(module, decoration, 0, 1U + of_member, WORDS(group));
    decoration->opcode = SpvOpDecorate;
    return true;
}

static const SpirvMutation mutations[] = {
    PRESERVING("interface-variable", 4, add_interface_variable,
               "add and use an input or output: numbers, an array or a block"),
    PRESERVING("block-add", 4, add_buffer, "add and read a buffer with a nested, explicit layout"),
    PRESERVING("block-pad", 1, pad_block, "insert padding into a block"),
    PRESERVING("type-remove-member", 1, remove_member, "remove a struct member and its uses"),
    PRESERVING("decoration-group", 1, group_decoration, "apply a decoration through a group"),
};

const MutationGroup interface_mutations = MUTATION_GROUP(mutations);
