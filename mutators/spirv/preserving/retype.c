// Consistent retyping: one scalar or vector type becomes another throughout the code.
//
// An instruction that works on any such type is retypable, and changes. All others are fixed.
// Where the two meet, a scalar or vector is converted. A pointer or an aggregate cannot be, so
// there the other side is fixed too. The `marked` flag means fixed.
#include "mutators/spirv/indexing.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/operations.h"
#include "spirv/pointers.h"

enum { INSTRUCTIONS_MAX = 2048, PROPAGATION_ROUNDS_MAX = 16, PARTS_MAX = 32 };

typedef enum { CHANGE_WIDTH, CHANGE_LANES, CHANGE_SCALAR } Change;

typedef struct {
    Id old_type;
    Id new_type; // 0 until it is needed
} Substitution;

typedef struct {
    Builder *builder;
    Module *module;
    Change change;
    Shape from;
    Shape to;
    IdMap affected; // from each type that changes to its Substitution
    IdMap retyped;  // from each value that changed to the Substitution of its type
} Retyping;

static bool changes_shape(const Retyping *retyping, Shape shape) {
    if (retyping->change == CHANGE_LANES)
        return shape.lanes == retyping->from.lanes;
    return shape.scalar == retyping->from.scalar && shape.width == retyping->from.width;
}

static bool is_affected(const Retyping *retyping, Id type) {
    return id_map_get(&retyping->affected, type) != NULL;
}

static bool has_affected_part(const Retyping *retyping, const Instruction *type) {
    if (type->opcode != SpvOpTypeArray && type->opcode != SpvOpTypeStruct &&
        type->opcode != SpvOpTypePointer && type->opcode != SpvOpTypeFunction)
        return false;
    FOR_EACH_USE (part, retyping->module, type)
        if (is_affected(retyping, type->operands[part.index]))
            return true;
    return false;
}

// False for cyclic or very large types.
static bool find_affected_types(Retyping *retyping) {
    Module *module = retyping->module;
    FOR_EACH_INSTRUCTION (type, module) {
        Id id = instruction_result(type);
        if (type->opcode == SpvOpTypeForwardPointer)
            return false;
        if (module_definition(module, id) != type ||
            !(changes_shape(retyping, type_shape(module, id)) || has_affected_part(retyping, type)))
            continue;
        if (type->count > PARTS_MAX)
            return false;
        Substitution *substitution = ARENA_ARRAY(&module->arena, Substitution, 1);
        substitution->old_type = id;
        id_map_put(&retyping->affected, id, substitution);
    }
    return true;
}

static Id new_shape_type(const Retyping *retyping, Shape shape) {
    if (retyping->change == CHANGE_LANES) {
        shape.lanes = retyping->to.lanes;
    } else {
        shape.scalar = retyping->to.scalar;
        shape.width = retyping->to.width;
    }
    return build_shape_type(retyping->builder, shape);
}

static Id new_type(Retyping *retyping, Id type) {
    Substitution *substitution = id_map_get(&retyping->affected, type);
    if (!substitution || substitution->new_type)
        return substitution ? substitution->new_type : type;
    Shape shape = type_shape(retyping->module, type);
    if (shape.scalar != SCALAR_NONE)
        return substitution->new_type = new_shape_type(retyping, shape);
    substitution->new_type = type; // ends the recursion in a type that contains itself
    Instruction *copy =
        instruction_copy(retyping->module, module_definition(retyping->module, type));
    FOR_EACH_USE (part, retyping->module, copy)
        copy->operands[part.index] = new_type(retyping, copy->operands[part.index]);
    Words parts = instruction_words(copy, 1);
    bool is_aggregate = copy->opcode == SpvOpTypeArray || copy->opcode == SpvOpTypeStruct;
    return substitution->new_type =
               is_aggregate ? build_new_global(retyping->builder, copy->opcode, 0, parts)
                            : build_global(retyping->builder, copy->opcode, 0, parts);
}

static bool can_take_apart(const Retyping *retyping, Id type) {
    return id_is(retyping->module, type, SpvOpTypeStruct) ||
           id_is(retyping->module, type, SpvOpTypeArray) ||
           (id_is(retyping->module, type, SpvOpTypeVector) && retyping->change != CHANGE_LANES);
}

static bool works_lane_by_lane(const Retyping *retyping, const Instruction *instruction) {
    const Module *module = retyping->module;
    uint32_t lanes = type_shape(module, instruction_type(instruction)).lanes;
    for (size_t index = 2; index < instruction->count; index++)
        if (type_shape(module, value_type(module, instruction->operands[index])).lanes != lanes)
            return false;
    return true;
}

static bool is_retypable(const Retyping *retyping, const Instruction *instruction) {
    uint32_t storage = instruction_operand(instruction, 2);
    switch (instruction->opcode) {
    case SpvOpVariable:
        return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
               storage == SpvStorageClassWorkgroup || storage == SpvStorageClassCrossWorkgroup;
    case SpvOpFunction:
    case SpvOpFunctionParameter:
    case SpvOpFunctionCall:
    case SpvOpReturnValue:
    case SpvOpLoad:
    case SpvOpStore:
    case SpvOpCopyMemory:
    case SpvOpCopyObject:
    case SpvOpPhi:
        return true;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert:
        FOR_EACH_INDEX (step, retyping->module, instruction)
            if (!can_take_apart(retyping, step.composite))
                return false;
        return true;
    case SpvOpCompositeConstruct:
    case SpvOpVectorShuffle:
        return can_take_apart(retyping, instruction_type(instruction));
    case SpvOpDot:
    case SpvOpVectorTimesScalar:
        return retyping->change == CHANGE_WIDTH;
    case SpvOpSelect:
        return retyping->change != CHANGE_LANES || works_lane_by_lane(retyping, instruction);
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return retyping->change != CHANGE_SCALAR;
    default:
        break;
    }
    const Operation *operation = operation_of(instruction->opcode);
    if (!operation || !works_lane_by_lane(retyping, instruction))
        return false;
    return retyping->change != CHANGE_SCALAR || operation->opcodes[retyping->to.scalar] != SpvOpNop;
}

// Whether the user will expect this operand to have its new type.
static bool wants_new_type(const Operand *use) {
    ChainLayout chain;
    return !use->instruction->marked &&
           (!chain_layout(use->instruction->opcode, &chain) || use->index == chain.base);
}

static bool is_literal_value(const Module *module, const Instruction *definition) {
    return id_is_constant(module, instruction_result(definition)) ||
           definition->opcode == SpvOpUndef;
}

// Returns whether either had to change.
static bool tie(Instruction *one, Instruction *other) {
    if (!other || one->marked == other->marked)
        return false;
    one->marked = other->marked = true;
    return true;
}

static bool tie_to_operands(const Retyping *retyping, Instruction *user) {
    const Module *module = retyping->module;
    bool spread = false;
    FOR_EACH_USE (use, module, user) {
        Instruction *definition = module_definition(module, user->operands[use.index]);
        Id type = instruction_type(definition);
        if (instruction_is(definition, SpvOpFunction) ||
            (is_affected(retyping, type) && type_shape(module, type).scalar == SCALAR_NONE &&
             !is_literal_value(module, definition)))
            spread |= tie(user, definition);
    }
    return spread;
}

static bool is_declaration_or_code(const Instruction *instruction) {
    return opcode_section(instruction->opcode) >= SECTION_GLOBAL;
}

static bool propagate_fixed(const Retyping *retyping) {
    bool spread = false;
    Instruction *function = NULL;
    FOR_EACH_INSTRUCTION (instruction, retyping->module) {
        if (instruction->opcode == SpvOpFunction)
            function = instruction;
        if (instruction->opcode == SpvOpFunctionParameter ||
            instruction->opcode == SpvOpReturnValue)
            spread |= tie(instruction, function);
        if (is_declaration_or_code(instruction))
            spread |= tie_to_operands(retyping, instruction);
    }
    return spread;
}

static Id retype_literal(Retyping *retyping, const Instruction *literal) {
    Id type = new_type(retyping, instruction_type(literal));
    uint64_t value;
    if (literal->opcode == SpvOpUndef)
        return build_undef(retyping->builder, type);
    if (constant_integer(retyping->module, instruction_result(literal), &value) &&
        type_shape(retyping->module, type).scalar != SCALAR_FLOAT)
        return build_constant(retyping->builder, type, value);
    return build_random_constant(retyping->builder, type);
}

static void adapt_operand(Retyping *retyping, Instruction *user, const Operand *use) {
    Module *module = retyping->module;
    Id *value = &user->operands[use->index];
    const Instruction *definition = module_definition(module, *value);
    const Substitution *done = id_map_get(&retyping->retyped, *value);
    Id old_type = done ? done->old_type : value_type(module, *value);
    if (!is_affected(retyping, old_type) || wants_new_type(use) == (done != NULL))
        return;
    if (!done && is_literal_value(module, definition)) {
        *value = retype_literal(retyping, definition);
        return;
    }
    bool is_placed = user->opcode == SpvOpPhi
                         ? code_place_at_end(
                               retyping->builder,
                               module_definition(module, instruction_operand(user, use->index + 1)))
                         : code_place_before(retyping->builder, user);
    if (is_placed)
        *value = build_conversion(retyping->builder, *value, instruction_type(definition),
                                  done ? old_type : new_type(retyping, old_type));
}

static void retype_result(Retyping *retyping, Instruction *instruction) {
    if (instruction->opcode == SpvOpFunction) {
        Id signature = instruction_operand(instruction, SIGNATURE_OPERAND);
        instruction_set(instruction, SIGNATURE_OPERAND, new_type(retyping, signature));
    } else {
        id_map_put(&retyping->retyped, instruction_result(instruction),
                   id_map_get(&retyping->affected, instruction_type(instruction)));
    }
    if (instruction_type(instruction))
        instruction->operands[0] = new_type(retyping, instruction_type(instruction));
}

static void respell(const Retyping *retyping, Instruction *instruction) {
    const Operation *operation = operation_of(instruction->opcode);
    Id operand_type = value_type(retyping->module, instruction_operand(instruction, 2));
    if (operation && retyping->change == CHANGE_SCALAR && is_affected(retyping, operand_type))
        instruction->opcode = operation->opcodes[retyping->to.scalar];
}

// These apply to one scalar kind's opcodes only.
static void drop_arithmetic_decorations(Module *module) {
    FOR_EACH_INSTRUCTION (decoration, module) {
        uint32_t kind = instruction_operand(decoration, 1);
        if (decoration->opcode == SpvOpDecorate &&
            (kind == SpvDecorationNoSignedWrap || kind == SpvDecorationNoUnsignedWrap ||
             kind == SpvDecorationFPFastMathMode))
            module_remove(module, decoration);
    }
}

// Works from a list made beforehand, since conversions are added on the way.
static bool apply_retyping(Retyping *retyping) {
    Module *module = retyping->module;
    Instruction **all = ARENA_ARRAY(&module->arena, Instruction *, module->instruction_count + 1);
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (!is_declaration_or_code(instruction))
            continue;
        all[count++] = instruction;
        if (!instruction->marked)
            respell(retyping, instruction);
    }
    for (size_t index = 0; index < count; index++)
        if (!all[index]->marked)
            retype_result(retyping, all[index]);
    for (size_t index = 0; index < count; index++) {
        Instruction *user = all[index];
        FOR_EACH_USE (use, module, user)
            adapt_operand(retyping, user, &use);
        // A global variable must follow its new type and initializer.
        if (user->opcode == SpvOpVariable && !user->marked &&
            instruction_operand(user, 2) != SpvStorageClassFunction) {
            module_remove(module, user);
            module_insert(module, section_end(module, SECTION_GLOBAL), user);
        }
    }
    return retyping->retyped.count > 0;
}

static bool computes_numbers(const Module *module, const Instruction *instruction) {
    return opcode_section(instruction->opcode) == SECTION_FUNCTION &&
           type_shape(module, instruction_type(instruction)).scalar >= SCALAR_INT;
}

static Shape choose_new_shape(Builder *builder, Change change, Shape from, ScalarKind scalar) {
    Shape to;
    do
        to = builder_random_shape(builder, change == CHANGE_SCALAR ? scalar : from.scalar);
    while ((change == CHANGE_WIDTH && to.width == from.width) ||
           (change == CHANGE_LANES && to.lanes == from.lanes));
    return to;
}

static bool retype(Builder *builder, Change change, bool to_bool) {
    Module *module = builder->module;
    if (module->instruction_count > INSTRUCTIONS_MAX)
        return false;
    const Instruction *start = builder_pick(builder, computes_numbers);
    if (!start)
        return false;
    Retyping retyping = {builder,
                         module,
                         change,
                         type_shape(module, instruction_type(start)),
                         .affected = module_id_map(module),
                         .retyped = module_id_map(module)};
    ScalarKind other = retyping.from.scalar == SCALAR_INT ? SCALAR_FLOAT : SCALAR_INT;
    retyping.to = choose_new_shape(builder, change, retyping.from, to_bool ? SCALAR_BOOL : other);
    if (retyping.from.lanes == 0 || !find_affected_types(&retyping))
        return false;
    FOR_EACH_INSTRUCTION (instruction, module)
        instruction->marked = !is_retypable(&retyping, instruction);
    for (unsigned round = 0; propagate_fixed(&retyping); round++)
        if (round == PROPAGATION_ROUNDS_MAX)
            return false;
    if (change == CHANGE_SCALAR)
        drop_arithmetic_decorations(module);
    return apply_retyping(&retyping);
}

static bool retype_width(Builder *builder) {
    return retype(builder, CHANGE_WIDTH, false);
}

static bool retype_lanes(Builder *builder) {
    return retype(builder, CHANGE_LANES, false);
}

static bool retype_number(Builder *builder) {
    return retype(builder, CHANGE_SCALAR, false);
}

static bool retype_bool(Builder *builder) {
    return retype(builder, CHANGE_SCALAR, true);
}

static const SpirvMutation mutations[] = {
    PRESERVING("retype-width", 5, retype_width, "change the width of a type throughout the code"),
    PRESERVING("retype-lanes", 5, retype_lanes, "change a vector size throughout the code"),
    PRESERVING("retype-number", 3, retype_number, "turn integer code into float code, or back"),
    PRESERVING("retype-bool", 3, retype_bool, "turn numeric code into boolean code"),
};

const MutationGroup retype_mutations = MUTATION_GROUP(mutations);
