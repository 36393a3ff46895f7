// The features of SPIR-V modules.
#include "base/text.h"
#include "mutators/input_features/input_feature.h"
#include "mutators/spirv/editing.h"
#include "mutators/spirv/indexing.h"
#include "mutators/spirv/reduction/steps.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#include <string.h>

enum {
    EVIDENCE = INPUT_FEATURE_IS_EVIDENCE,
    FIRST = INPUT_FEATURE_GOES_FIRST,
    LAST = INPUT_FEATURE_GOES_LAST,
    UNWRITTEN = INPUT_FEATURE_IS_UNWRITTEN | EVIDENCE | FIRST,
};

enum { ORDINARY_WIDTH = 32, LISTED_MEMBERS_MAX = 16, SHORT_NAME_MAX = 32 };

static Id insert_value(Module *module, Instruction *before, uint32_t opcode, Id type, Words rest) {
    Instruction *value = instruction_create(module, opcode, WORDS(type, module_new_id(module)));
    instruction_splice(module, value, 2, 0, rest);
    return instruction_result(module_insert(module, before, value));
}

static bool is_declaration(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpFunction && !function_entry((Instruction *)instruction);
}

static void add_body(Pruning *pruning, Instruction *function) {
    Module *module = pruning->module;
    Instruction *end = function_end(function);
    Id type = instruction_type(function);
    module_insert(module, end,
                  instruction_create(module, SpvOpLabel, WORDS(module_new_id(module))));
    module_insert(module, end,
                  id_is(module, type, SpvOpTypeVoid)
                      ? instruction_create(module, SpvOpReturn, NO_WORDS)
                      : instruction_create(module, SpvOpReturnValue,
                                           WORDS(pruning_undefined(pruning, type))));
    Instruction *linkage =
        module_decoration(module, instruction_result(function), SpvDecorationLinkageAttributes);
    if (linkage)
        instruction_set(linkage, linkage->count - 1U, SpvLinkageTypeExport);
}

static bool is_name(const Module *module, const Instruction *instruction) {
    (void)module;
    return opcode_section(instruction->opcode) == SECTION_NAME;
}

static void remove_site(Pruning *pruning, Instruction *site) {
    (void)pruning;
    pruning_remove(site);
}

static const char *text_of_name(const Instruction *name) {
    const char *text = instruction_text(name, name->opcode == SpvOpMemberName ? 2 : 1);
    return strlen(text) > SHORT_NAME_MAX ? "a very long one" : text;
}

static bool can_spell_zero(const Module *module, Id type) {
    uint32_t members = type_member_count(module, type);
    return type_is_plain_data(module, type) &&
           (type_shape(module, type).scalar || (members && members <= LISTED_MEMBERS_MAX));
}

static bool is_null_constant(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpConstantNull &&
           can_spell_zero(module, instruction_type(instruction));
}

// NOLINTNEXTLINE(misc-no-recursion): plain data is small, and has no cycle.
static void spell_zero(Pruning *pruning, Instruction *constant) {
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

static bool is_specializable(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode >= SpvOpSpecConstantTrue &&
           instruction->opcode <= SpvOpSpecConstantComposite;
}

static void freeze(Pruning *pruning, Instruction *constant) {
    static const uint16_t frozen[] = {SpvOpConstantTrue, SpvOpConstantFalse, SpvOpConstant,
                                      SpvOpConstantComposite};
    constant->opcode = frozen[constant->opcode - SpvOpSpecConstantTrue];
    Instruction *number =
        module_decoration(pruning->module, instruction_result(constant), SpvDecorationSpecId);
    if (number)
        pruning_remove(number);
}

static bool is_undefined_pointer(const Module *module, const Instruction *instruction) {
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

static void make_variable(Pruning *pruning, Instruction *pointer) {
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

static bool is_unreachable(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpUnreachable &&
           id_is(module, instruction_type(enclosing_function((Instruction *)instruction)),
                 SpvOpTypeVoid);
}

static void make_return(Pruning *pruning, Instruction *terminator) {
    instruction_rewrite(pruning->module, terminator, SpvOpReturn, NO_WORDS);
}

static bool is_number_of_other_width(const Module *module, const Instruction *instruction) {
    (void)module;
    return (instruction->opcode == SpvOpTypeInt || instruction->opcode == SpvOpTypeFloat) &&
           instruction_operand(instruction, 1) != ORDINARY_WIDTH;
}

static bool is_integer_of_odd_width(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpTypeInt &&
           !integer_width_is_ordinary(instruction_operand(instruction, 1));
}

static bool is_same_type(const Instruction *left, const Instruction *right) {
    return left->opcode == right->opcode && left->count == right->count && left->count > 1 &&
           !memcmp(left->operands + 1, right->operands + 1, (left->count - 1U) * sizeof(Id));
}

// A change of one type may have made it, or those made of it, equal to others. Only aggregates and
// pointers may be declared twice.
static void merge_equal_types(Module *module) {
    FOR_EACH_INSTRUCTION (type, module) {
        uint32_t opcode = type->opcode;
        if ((opcode < SpvOpTypeInt || opcode > SpvOpTypeSampledImage) &&
            opcode != SpvOpTypeFunction)
            continue;
        const Instruction *earlier = module->first;
        while (earlier != type && !is_same_type(earlier, type))
            earlier = earlier->next;
        if (earlier == type)
            continue;
        module_replace_uses(module, instruction_result(type), instruction_result(earlier));
        module_remove(module, type);
    }
}

static void give_ordinary_width(Pruning *pruning, Instruction *type) {
    Module *module = pruning->module;
    FOR_EACH_INSTRUCTION (constant, module) {
        if ((constant->opcode != SpvOpConstant && constant->opcode != SpvOpSpecConstant) ||
            instruction_type(constant) != instruction_result(type) || constant->count < 3)
            continue;
        constant->count = 3;
        if (type->opcode == SpvOpTypeFloat) // its bits would be a very odd number
            constant->operands[2] = 0;
    }
    instruction_set(type, 1, ORDINARY_WIDTH);
    merge_equal_types(module);
}

static bool is_vector_of_odd_length(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpTypeVector &&
           !lane_count_is_ordinary(instruction_operand(instruction, 2));
}

static void give_four_lanes(Pruning *pruning, Instruction *type) {
    enum { LANES = 4 };
    Module *module = pruning->module;
    FOR_EACH_INSTRUCTION (value, module)
        if (instruction_type(value) == instruction_result(type) &&
            opcode_lists_members(value->opcode) && value->count > 2 + LANES)
            value->count = 2 + LANES;
    instruction_set(type, 2, LANES);
    merge_equal_types(module);
}

static bool is_vector_of_pointers(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpTypeVector &&
           type_is_pointer(module, instruction_operand(instruction, 1), NULL);
}

// A chain with an element steps over whole objects, and may point one past the end.
static bool is_plain_chain(const Instruction *instruction, ChainLayout *layout) {
    return chain_layout(instruction->opcode, layout) && !layout->element && !layout->stride;
}

static bool is_chain_without_index(const Module *module, const Instruction *instruction) {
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

static bool has_index_out_of_range(const Module *module, const Instruction *instruction) {
    return index_out_of_range(module, instruction) != 0;
}

static void index_first_member(Pruning *pruning, Instruction *access) {
    Module *module = pruning->module;
    for (size_t operand; (operand = index_out_of_range(module, access));) {
        Id zero = insert_value(module, pruning->first_function, SpvOpConstantNull,
                               value_type(module, access->operands[operand]), NO_WORDS);
        spell_zero(pruning, module_definition(module, zero));
        access->operands[operand] = zero;
    }
}

static bool imports_debug_set(const Instruction *instruction) {
    return instruction_is(instruction, SpvOpExtInstImport) &&
           strstr(instruction_text(instruction, 1), "DebugInfo");
}

static bool is_second_debug_set(const Module *module, const Instruction *instruction) {
    if (!imports_debug_set(instruction))
        return false;
    const Instruction *first = module->first;
    while (!imports_debug_set(first))
        first = first->next;
    return first != instruction;
}

static bool names_debug_instruction(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpName)
        return false;
    const Instruction *named = module_definition(module, instruction_operand(instruction, 0));
    return instruction_is(named, SpvOpExtInst) &&
           imports_debug_set(module_definition(module, instruction_operand(named, 2)));
}

static bool is_empty_struct(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpTypeStruct && instruction->count == 1;
}

static void add_member(Pruning *pruning, Instruction *structure) {
    Module *module = pruning->module;
    Id type = instruction_result(structure), member = module_new_id(module);
    module_insert(module, structure,
                  instruction_create(module, SpvOpTypeFloat, WORDS(member, ORDINARY_WIDTH)));
    instruction_append(module, structure, member);
    if (module_decoration(module, type, SpvDecorationBlock) ||
        module_decoration(module, type, SpvDecorationBufferBlock))
        module_insert(module, section_end(module, SECTION_ANNOTATION),
                      instruction_create(module, SpvOpMemberDecorate,
                                         WORDS(type, 0, SpvDecorationOffset, 0)));
    FOR_EACH_INSTRUCTION (value, module)
        if (instruction_type(value) == type && opcode_lists_members(value->opcode))
            instruction_append(module, value,
                               insert_value(module, structure, SpvOpConstant, member, WORDS(0)));
    merge_equal_types(module);
}

static bool is_bitcast_across_lanes(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpBitcast)
        return false;
    Shape from = type_shape(module, value_type(module, instruction_operand(instruction, 2)));
    Shape to = type_shape(module, instruction_type(instruction));
    return from.lanes && to.lanes && from.lanes != to.lanes;
}

static bool is_untyped_pointer(const Module *module, const Instruction *instruction) {
    Id type = instruction_result(instruction);
    return type_is_pointer(module, type, NULL) && !type_pointee(module, type);
}

static bool is_image_sample(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode >= SpvOpImageSampleImplicitLod &&
           instruction->opcode <= SpvOpImageSampleProjDrefExplicitLod;
}

static bool is_other_stage(const Module *module, const Instruction *instruction) {
    (void)module;
    uint32_t model = instruction_operand(instruction, 0);
    return instruction->opcode == SpvOpEntryPoint && model != SpvExecutionModelGLCompute &&
           model != SpvExecutionModelKernel;
}

static void make_compute_stage(Pruning *pruning, Instruction *entry) {
    Module *module = pruning->module;
    Id function = instruction_operand(entry, 1);
    instruction_set(entry, 0, SpvExecutionModelGLCompute);
    FOR_EACH_INSTRUCTION (mode, module)
        if (opcode_section(mode->opcode) == SECTION_EXECUTION_MODE &&
            instruction_operand(mode, 0) == function)
            pruning_remove(mode);
    module_insert(module, section_end(module, SECTION_EXECUTION_MODE),
                  instruction_create(module, SpvOpExecutionMode,
                                     WORDS(function, SpvExecutionModeLocalSize, 1, 1, 1)));
}

// Reduction may have removed Shader, since another capability implies it.
static bool stands_for_shader(const Module *module, const Instruction *instruction) {
    if (instruction != module->first || !module_has_capability(module, SpvCapabilityShader))
        return false;
    for (; instruction_is(instruction, SpvOpCapability); instruction = instruction->next)
        if (instruction_operand(instruction, 0) == SpvCapabilityShader)
            return false;
    return true;
}

// Reduction removes from the end, so it then tries without the other capability first.
static void declare_shader(Pruning *pruning, Instruction *first) {
    module_insert(pruning->module, first,
                  instruction_create(pruning->module, SpvOpCapability, WORDS(SpvCapabilityShader)));
}

const InputFeature FUNCTION_WITHOUT_BODY = {"a function that has no body", EVIDENCE,
                                            .is_site = is_declaration, add_body};
const InputFeature DEBUG_NAME = {"an OpName", EVIDENCE, .is_site = is_name, remove_site,
                                 text_of_name};
const InputFeature EMPTY_STRUCT = {"an empty struct", EVIDENCE | LAST, .is_site = is_empty_struct,
                                   add_member};
const InputFeature BITCAST_ACROSS_LANES = {"a bitcast to another number of lanes", EVIDENCE,
                                           .is_site = is_bitcast_across_lanes};

#define FEATURE(text, own_roles, ...)                                                              \
    &(const InputFeature) {                                                                        \
        (text), (own_roles), .is_site = __VA_ARGS__                                                \
    }

const InputFeature *const SPIRV_FEATURES[] = {
    &FUNCTION_WITHOUT_BODY,
    FEATURE("an integer of an odd width", UNWRITTEN, is_integer_of_odd_width, give_ordinary_width),
    FEATURE("a vector of an odd length", UNWRITTEN, is_vector_of_odd_length, give_four_lanes),
    FEATURE("a vector of pointers", UNWRITTEN, is_vector_of_pointers),
    FEATURE("an access chain without an index", UNWRITTEN, is_chain_without_index, step_bypass),
    FEATURE("an index out of range", UNWRITTEN, has_index_out_of_range, index_first_member),
    FEATURE("two sets of debug information", UNWRITTEN, is_second_debug_set),
    FEATURE("a name for a debug instruction", UNWRITTEN, names_debug_instruction, remove_site),
    &DEBUG_NAME,
    &EMPTY_STRUCT,
    &BITCAST_ACROSS_LANES,
    FEATURE("a null constant", EVIDENCE | LAST, is_null_constant, spell_zero),
    FEATURE("a specialization constant", EVIDENCE | FIRST, is_specializable, freeze),
    FEATURE("an undefined pointer", EVIDENCE | LAST, is_undefined_pointer, make_variable),
    FEATURE("OpUnreachable", EVIDENCE | LAST, is_unreachable, make_return),
    FEATURE("an untyped pointer", EVIDENCE, is_untyped_pointer),
    FEATURE("an image sample", EVIDENCE, is_image_sample),
    FEATURE("a number that is not 32 bits wide", FIRST, is_number_of_other_width,
            give_ordinary_width),
    FEATURE("a stage other than compute", FIRST, is_other_stage, make_compute_stage),
    FEATURE("no capability Shader", FIRST, stands_for_shader, declare_shader),
    NULL,
};
