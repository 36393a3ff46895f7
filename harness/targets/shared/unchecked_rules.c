#include "harness/targets/shared/unchecked_rules.h"

#include "base/memory.h"
#include "base/text.h"
#include "harness/targets/shared/unchecked_annotations.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/pointers.h"
#include "spirv/types.h"

// SPV_KHR_cooperative_matrix and SPV_EXT_replicated_composites are newer than the oldest headers.
enum {
    OP_TYPE_COOPERATIVE_MATRIX = 4456,
    OP_COOPERATIVE_MATRIX_LOAD = 4457,
    OP_COOPERATIVE_MATRIX_STORE = 4458,
    OP_CONSTANT_REPLICATE = 4461,
    OP_SPEC_CONSTANT_REPLICATE = 4462,
    LAST_MATRIX_USE = 2,
};

// Producers spell a pointer to void as one to bytes.
static bool has_size_of_typed_object(const Module *module, const Instruction *lifetime) {
    Id pointee = type_pointee(module, value_type(module, instruction_operand(lifetime, 0)));
    Shape shape = type_shape(module, pointee);
    return instruction_operand(lifetime, 1) && pointee && !id_is(module, pointee, SpvOpTypeVoid) &&
           !(shape.scalar == SCALAR_INT && shape.width == 8 && shape.lanes == 1);
}

static bool lacks_level(const Instruction *sample) {
    enum { MASK = 4 };
    return !(instruction_operand(sample, MASK) &
             (SpvImageOperandsLodMask | SpvImageOperandsGradMask));
}

static bool samples_texel_buffer(const Module *module, const Instruction *instruction) {
    if (!opcode_samples_image(instruction->opcode))
        return false;
    const Instruction *sampled =
        module_definition(module, value_type(module, instruction_operand(instruction, 2)));
    return instruction_operand(module_definition(module, instruction_operand(sampled, 1)), 2) ==
           SpvDimBuffer;
}

static bool mistypes_workgroup_size(const Module *module, const Instruction *mode) {
    uint32_t kind = instruction_operand(mode, 1);
    if (kind != SpvExecutionModeLocalSizeId && kind != SpvExecutionModeLocalSizeHintId)
        return false;
    for (size_t at = 2; at < mode->count; at++) {
        Shape size = type_shape(module, value_type(module, mode->operands[at]));
        if (size.scalar != SCALAR_INT || size.lanes != 1)
            return true;
    }
    return false;
}

// The validator counts the elements only against a length of 32 bits.
static bool miscounts_elements(const Module *module, const Instruction *composite) {
    const Instruction *array = module_definition(module, instruction_type(composite));
    Id length_id = instruction_operand(array, 2);
    uint64_t length;
    return instruction_is(array, SpvOpTypeArray) && id_is(module, length_id, SpvOpConstant) &&
           constant_integer(module, length_id, &length) && length != composite->count - 2U &&
           !instruction_is(composite->next, SpvOpConstantCompositeContinuedINTEL);
}

// The validator checks the structure of control flow only in shaders.
static bool merges_at_first_block(const Module *module, const Instruction *merge) {
    const Instruction *label = module_definition(module, instruction_operand(merge, 0));
    const Instruction *before = label ? label->previous : NULL;
    return instruction_is(before, SpvOpFunction) || instruction_is(before, SpvOpFunctionParameter);
}

static bool lacks_addressing_model(const Module *module, const Instruction *pointer) {
    return instruction_operand(pointer, 1) == SpvStorageClassPhysicalStorageBuffer &&
           instruction_operand(module_find(module, SpvOpMemoryModel), 0) !=
               SpvAddressingModelPhysicalStorageBuffer64;
}

static Id source_type(const Module *module, const Instruction *conversion) {
    return value_type(module, instruction_operand(conversion, 2));
}

static bool changes_storage_class(const Module *module, const Instruction *bitcast) {
    uint32_t from, to;
    return type_is_pointer(module, source_type(module, bitcast), &from) &&
           type_is_pointer(module, instruction_type(bitcast), &to) && from != to;
}

// A pointer to a physical buffer has 64 bits.
static bool is_resized(const Module *module, Id pointer, Id number) {
    uint32_t storage;
    Shape shape = type_shape(module, number);
    return type_is_pointer(module, pointer, &storage) &&
           storage == SpvStorageClassPhysicalStorageBuffer && shape.width &&
           shape.width * shape.lanes != 64;
}

static bool changes_size_of_pointer(const Module *module, const Instruction *bitcast) {
    Id from = source_type(module, bitcast), to = instruction_type(bitcast);
    return is_resized(module, from, to) || is_resized(module, to, from);
}

// The validator has this rule only for OpStore. A BufferBlock is a storage buffer.
static bool updates_uniform_buffer(const Module *module, const Instruction *instruction) {
    Id type = value_type(module, pointer_base(module, atomic_update_pointer(instruction)));
    uint32_t storage;
    if (!type_is_pointer(module, type, &storage) || storage != SpvStorageClassUniform)
        return false;
    Id block = type_pointee(module, type);
    if (!id_is(module, block, SpvOpTypeStruct))
        block = type_member(module, block, 0);
    return module_decoration(module, block, SpvDecorationBlock);
}

// SPV_INTEL_masked_gather_scatter allows vectors of pointers.
static bool changes_component_count(const Module *module, const Instruction *conversion) {
    return type_member_count(module, source_type(module, conversion)) !=
           type_member_count(module, instruction_type(conversion));
}

static bool has_unknown_use(const Module *module, const Instruction *matrix) {
    uint64_t use;
    return constant_integer(module, instruction_operand(matrix, 5), &use) && use > LAST_MATRIX_USE;
}

// Extensions add layouts from 4096 on. SPV_INTEL_joint_matrix has a packed one at 2.
static bool has_unknown_layout(const Module *module, const Instruction *access) {
    enum { LAST_LAYOUT = 2, FIRST_OF_EXTENSIONS = 4096 };
    size_t at = access->opcode == OP_COOPERATIVE_MATRIX_LOAD ? 3 : 2;
    uint64_t layout;
    return constant_integer(module, instruction_operand(access, at), &layout) &&
           layout > LAST_LAYOUT && layout < FIRST_OF_EXTENSIONS;
}

// SPV_INTEL_function_pointers. An untyped pointer says nothing of its function.
static bool mistypes_indirect_call(const Module *module, const Instruction *call) {
    Id pointer = source_type(module, call);
    const Instruction *callee = module_definition(module, type_pointee(module, pointer));
    if (!callee)
        return !type_is_pointer(module, pointer, NULL);
    if (callee->opcode != SpvOpTypeFunction || callee->count + 1 != call->count ||
        instruction_operand(callee, 1) != instruction_type(call))
        return true;
    for (size_t at = 2; at < callee->count; at++)
        if (callee->operands[at] != value_type(module, instruction_operand(call, at + 1)))
            return true;
    return false;
}

// The name of the set that an extended instruction is from, or "".
static const char *set_of(const Module *module, const Instruction *instruction) {
    return instruction_is(instruction, SpvOpExtInst)
               ? instruction_text(module_definition(module, instruction_operand(instruction, 2)), 1)
               : "";
}

// The translator's own set of debug information has more operations.
static bool is_malformed_debug_operation(const Module *module, const Instruction *instruction) {
    // From Deref to Fragment.
    static const uint8_t OPERAND_COUNTS[] = {0, 0, 0, 1, 2, 0, 0, 0, 1, 2};
    enum { DEBUG_OPERATION = 30, OPERATION = 4 };
    const char *set = set_of(module, instruction);
    uint64_t operation = instruction_operand(instruction, OPERATION);
    if (instruction_operand(instruction, 3) != DEBUG_OPERATION)
        return false;
    bool is_known = text_equal(set, "NonSemantic.Shader.DebugInfo.100")
                        ? constant_integer(module, (Id)operation, &operation)
                        : text_equal(set, "OpenCL.DebugInfo.100");
    return is_known && (operation >= COUNT_OF(OPERAND_COUNTS) ||
                        instruction->count != OPERATION + 1 + OPERAND_COUNTS[operation]);
}

// The checker has the same rule for the core.
static bool takes_values_of_extension(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return instruction->opcode > SpvOpPtrDiff && info && !text_equal(info->family, "Annotation") &&
           !text_equal(info->family, "Extension");
}

// The type of a function, or of inline assembly, is that of a call to it.
static bool is_void_result(const Module *module, const Instruction *definition) {
    return id_is(module, instruction_type(definition), SpvOpTypeVoid) &&
           definition->opcode != SpvOpFunction && definition->opcode != SpvOpAsmINTEL;
}

static bool mistypes_debug_result(const Module *module, const Instruction *instruction) {
    return text_starts_with(set_of(module, instruction), "NonSemantic.Debug") &&
           !id_is(module, instruction_type(instruction), SpvOpTypeVoid);
}

static bool has_reserved_semantics(const Module *module, Id semantics) {
    uint64_t mask;
    if (!constant_integer(module, semantics, &mask))
        return false;
    for (uint32_t bit = 1; bit; bit <<= 1)
        if ((mask & bit) && !grammar_enumerant(KIND_MemorySemantics, bit))
            return true;
    return false;
}

static const char *rule_broken_by_operand(const Module *module, const Instruction *instruction,
                                          const Operand *operand) {
    const Instruction *used = module_definition(module, instruction->operands[operand->index]);
    // The validator misses a use that comes before the definition.
    if (instruction->opcode == SpvOpPhi && text_starts_with(set_of(module, used), "NonSemantic."))
        return "SPIR-V lets no OpPhi use the result of a non-semantic instruction";
    // SPV_INTEL_memory_access_aliasing. The other ids of a memory operand are scopes.
    if (operand->mask_kind == KIND_MemoryAccess && operand->kind == KIND_IdRef &&
        instruction->opcode >= SpvOpLoad && instruction->opcode <= SpvOpCopyMemorySized &&
        !instruction_is(used, SpvOpAliasScopeListDeclINTEL))
        return "a memory operand names something other than a list of alias scopes";
    if (operand->kind == KIND_IdMemorySemantics &&
        has_reserved_semantics(module, instruction->operands[operand->index]))
        return "its memory semantics have a bit that SPIR-V does not define";
    if (takes_values_of_extension(instruction) && is_void_result(module, used))
        return "an extension's instruction takes a result of type void for a value";
    return NULL;
}

static const char *rule_broken_by_operands(const Module *module, const Instruction *instruction) {
    FOR_EACH_USE (operand, module, instruction) {
        const char *rule = rule_broken_by_operand(module, instruction, &operand);
        if (rule)
            return rule;
    }
    return NULL;
}

static const char *rule_broken_by(const Module *module, const Instruction *instruction) {
    if (samples_texel_buffer(module, instruction))
        return "SPIR-V lets no instruction sample a texel buffer";
    switch (instruction->opcode) {
    case SpvOpBitcast:
        if (changes_size_of_pointer(module, instruction))
            return "a bitcast of a pointer changes the number of bits";
        return changes_storage_class(module, instruction)
                   ? "SPIR-V lets no bitcast change a pointer's storage class"
                   : NULL;
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
    case SpvOpGenericCastToPtrExplicit:
        return changes_component_count(module, instruction)
                   ? "a conversion of pointers changes the number of components"
                   : NULL;
    case OP_TYPE_COOPERATIVE_MATRIX:
        return has_unknown_use(module, instruction)
                   ? "a cooperative matrix has a use that SPIR-V does not define"
                   : NULL;
    case OP_COOPERATIVE_MATRIX_LOAD:
    case OP_COOPERATIVE_MATRIX_STORE:
        return has_unknown_layout(module, instruction)
                   ? "a cooperative matrix has a layout that SPIR-V does not define"
                   : rule_broken_by_operands(module, instruction);
    case OP_CONSTANT_REPLICATE:
    case OP_SPEC_CONSTANT_REPLICATE:
        return id_is(module, instruction_type(instruction), SpvOpTypeRuntimeArray)
                   ? "a constant is an array of no known length"
                   : rule_broken_by_operands(module, instruction);
    case SpvOpFunctionPointerCallINTEL:
        return mistypes_indirect_call(module, instruction)
                   ? "an indirect call has no pointer to a function of its type"
                   : NULL;
    case SpvOpExtInst:
        if (mistypes_debug_result(module, instruction))
            return "a non-semantic debugging instruction has a result type other than void";
        return is_malformed_debug_operation(module, instruction)
                   ? "a DebugOperation is unknown, or has the wrong number of operands"
                   : NULL;
    case SpvOpDecorate:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpGroupDecorate:
        return unchecked_rule_broken_by_annotation(module, instruction);
    case SpvOpTypePointer:
        return lacks_addressing_model(module, instruction)
                   ? "a pointer to a physical buffer lacks its addressing model"
                   : rule_broken_by_operands(module, instruction);
    case SpvOpConstantComposite:
        return miscounts_elements(module, instruction)
                   ? "a constant array has another number of elements than its type"
                   : NULL;
    case SpvOpExecutionModeId:
        return mistypes_workgroup_size(module, instruction)
                   ? "the size of a workgroup is not given by integers"
                   : NULL;
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
        return merges_at_first_block(module, instruction)
                   ? "a function's first block cannot be a merge block"
                   : NULL;
    case SpvOpTypeInt:
        return instruction_operand(instruction, 2) > 1
                   ? "an integer's signedness is neither 0 nor 1"
                   : NULL;
    case SpvOpImageSampleExplicitLod:
        return lacks_level(instruction) ? "an explicit level of detail needs Lod or Grad" : NULL;
    case SpvOpLifetimeStart:
    case SpvOpLifetimeStop:
        return has_size_of_typed_object(module, instruction)
                   ? "SPIR-V wants the size 0 in the lifetime of an object that has a type"
                   : NULL;
    default:
        if (updates_uniform_buffer(module, instruction))
            return "an atomic operation writes to a uniform buffer";
        return rule_broken_by_operands(module, instruction);
    }
}

const char *unchecked_rule_broken(const Module *module) {
    const char *rule = module->schema ? "the reserved word of its header is not 0" : NULL;
    for (const Instruction *each = module->first; each && !rule; each = each->next)
        rule = rule_broken_by(module, each);
    return rule;
}
