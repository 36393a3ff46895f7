// The rules are those of the OpenCL SPIR-V Environment Specification, "Validation Rules" and
// "Common Properties", with all that its extensions relax. Those on recursion and on the types of a
// kernel's arguments are left out: the translator does not rely on them.
#include "harness/targets/spirv_to_llvm/opencl.h"

#include "base/text.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

enum { IMAGE_SAMPLED_TYPE = 1, IMAGE_DIM, IMAGE_DEPTH, IMAGE_ARRAYED, IMAGE_MULTISAMPLED };
enum { IMAGE_SAMPLED = IMAGE_MULTISAMPLED + 1, IMAGE_FORMAT, IMAGE_ACCESS };

// The dimensions and formats that OpenCL lacks need the capability Shader.
static bool allows_image_type(const Module *module, const Instruction *type) {
    uint32_t dim = instruction_operand(type, IMAGE_DIM);
    return id_is(module, instruction_operand(type, IMAGE_SAMPLED_TYPE), SpvOpTypeVoid) &&
           instruction_operand(type, IMAGE_DEPTH) <= (dim == SpvDim2D) &&
           (!instruction_operand(type, IMAGE_ARRAYED) || dim == SpvDim1D || dim == SpvDim2D) &&
           (!instruction_operand(type, IMAGE_MULTISAMPLED) || dim == SpvDim2D) &&
           !instruction_operand(type, IMAGE_SAMPLED) && type->count > IMAGE_ACCESS;
}

// A depth image yields one float, and any other image four components.
static bool allows_texel(const Module *module, const Instruction *read) {
    const Instruction *image =
        module_definition(module, value_type(module, instruction_operand(read, 2)));
    Shape texel = type_shape(module, instruction_type(read));
    return instruction_operand(image, IMAGE_DEPTH)
               ? texel.lanes == 1 && texel.scalar == SCALAR_FLOAT
               : texel.lanes == 4;
}

static bool allows_read_operands(const Instruction *read) {
    return !(instruction_operand(read, 4) & SpvImageOperandsConstOffsetMask);
}

// An extension adds the level of detail. The others are hints that later versions of SPIR-V added.
static bool allows_write_operands(const Instruction *write) {
    return !(instruction_operand(write, 3) &
             ~(uint32_t)(SpvImageOperandsLodMask | SpvImageOperandsSignExtendMask |
                         SpvImageOperandsZeroExtendMask | SpvImageOperandsNontemporalMask));
}

static bool allows_atomic(const Module *module, const Instruction *atomic) {
    Id pointer =
        value_type(module, instruction_operand(atomic, instruction_result(atomic) ? 2 : 0));
    Shape value = type_shape(module, type_pointee(module, pointer));
    uint32_t storage;
    return (value.scalar != SCALAR_INT || value.width >= 32 ||
            module_has_extension(module, "SPV_INTEL_16bit_atomics")) &&
           type_is_pointer(module, pointer, &storage) &&
           (storage == SpvStorageClassFunction || storage == SpvStorageClassWorkgroup ||
            storage == SpvStorageClassCrossWorkgroup || storage == SpvStorageClassGeneric);
}

static bool allows_execution_scope(const Module *module, const Instruction *instruction) {
    bool is_copy =
        instruction->opcode == SpvOpGroupAsyncCopy || instruction->opcode == SpvOpGroupWaitEvents;
    uint64_t scope;
    FOR_EACH_OPERAND (operand, module, instruction)
        if (operand.kind == KIND_IdScope && text_equal(operand.name, "Execution") &&
            constant_integer(module, instruction_operand(instruction, operand.index), &scope))
            return scope == SpvScopeWorkgroup || (scope == SpvScopeSubgroup && !is_copy);
    return true;
}

static bool is_integer(Shape shape, uint32_t width, uint32_t lanes) {
    return shape.scalar == SCALAR_INT && shape.width == width && shape.lanes == lanes;
}

static bool allows_builtin_type(const Module *module, uint32_t builtin, Shape shape) {
    uint32_t addressing = instruction_operand(module_find(module, SpvOpMemoryModel), 0);
    uint32_t size_width = addressing == SpvAddressingModelPhysical32 ? 32 : 64;
    switch (builtin) {
    case SpvBuiltInGlobalSize:
    case SpvBuiltInGlobalInvocationId:
    case SpvBuiltInWorkgroupSize:
    case SpvBuiltInEnqueuedWorkgroupSize:
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInNumWorkgroups:
    case SpvBuiltInWorkgroupId:
    case SpvBuiltInGlobalOffset:
        return is_integer(shape, size_width, 3);
    case SpvBuiltInGlobalLinearId:
    case SpvBuiltInLocalInvocationIndex:
        return is_integer(shape, size_width, 1);
    case SpvBuiltInWorkDim:
    case SpvBuiltInSubgroupSize:
    case SpvBuiltInSubgroupMaxSize:
    case SpvBuiltInNumSubgroups:
    case SpvBuiltInNumEnqueuedSubgroups:
    case SpvBuiltInSubgroupId:
    case SpvBuiltInSubgroupLocalInvocationId:
        return is_integer(shape, 32, 1);
    case SpvBuiltInSubgroupEqMask:
    case SpvBuiltInSubgroupGeMask:
    case SpvBuiltInSubgroupGtMask:
    case SpvBuiltInSubgroupLeMask:
    case SpvBuiltInSubgroupLtMask:
        return is_integer(shape, 32, 4);
    default:
        return true;
    }
}

static bool allows_decoration(const Module *module, const Instruction *decoration) {
    const Instruction *variable = module_definition(module, instruction_operand(decoration, 0));
    if (instruction_operand(decoration, 1) != SpvDecorationBuiltIn ||
        !instruction_is(variable, SpvOpVariable))
        return true;
    Shape shape = type_shape(module, type_pointee(module, instruction_type(variable)));
    return instruction_operand(variable, 2) == SpvStorageClassInput &&
           allows_builtin_type(module, instruction_operand(decoration, 2), shape);
}

static bool allows_instruction(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    uint32_t first = instruction_operand(instruction, 0);
    switch (instruction->opcode) {
    case SpvOpCapability:
        // Shader implies it, and so does every execution model but Kernel.
        return !capability_implies(first, SpvCapabilityMatrix);
    case SpvOpMemoryModel:
        return (first == SpvAddressingModelPhysical32 || first == SpvAddressingModelPhysical64) &&
               instruction_operand(instruction, 1) == SpvMemoryModelOpenCL;
    case SpvOpDecorate:
        return allows_decoration(module, instruction);
    case SpvOpVariable:
        return instruction_operand(instruction, 2) != SpvStorageClassImage;
    case SpvOpTypeImage:
        return allows_image_type(module, instruction);
    case SpvOpImageRead:
        return allows_texel(module, instruction) && allows_read_operands(instruction);
    case SpvOpImageSampleExplicitLod:
        return allows_read_operands(instruction);
    case SpvOpImageWrite:
        return allows_write_operands(instruction);
    default:
        return info && text_equal(info->family, "Atomic")
                   ? allows_atomic(module, instruction)
                   : allows_execution_scope(module, instruction);
    }
}

bool opencl_allows(const Module *module) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (!allows_instruction(module, instruction))
            return false;
    return true;
}
