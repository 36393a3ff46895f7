#include "harness/targets/spirv_to_llvm/opencl.h"

#include "base/text.h"
#include "spirv/types.h"

// Shader, and all that implies it, is the one thing that no OpenCL device can offer.
static bool implies_shader(uint32_t capability) {
    const GrammarEntry *entry = grammar_enumerant(KIND_Capability, capability);
    bool implies = capability == SpvCapabilityShader || capability == SpvCapabilityMatrix;
    for (size_t i = 0; entry && i < entry->capability_count; i++)
        implies = implies || implies_shader(entry->capabilities[i]);
    return implies;
}

static bool allows_image_type(const Module *module, const Instruction *type) {
    enum { SAMPLED_TYPE = 1, DIM, DEPTH, ARRAYED, MULTISAMPLED, SAMPLED, FORMAT, ACCESS };
    uint32_t dim = instruction_operand(type, DIM);
    return id_is(module, instruction_operand(type, SAMPLED_TYPE), SpvOpTypeVoid) &&
           (!instruction_operand(type, ARRAYED) || dim == SpvDim1D || dim == SpvDim2D) &&
           (!instruction_operand(type, MULTISAMPLED) || dim == SpvDim2D) &&
           !instruction_operand(type, SAMPLED) && type->count > ACCESS;
}

// A depth image yields one float, and any other image four components.
static bool allows_texel(const Module *module, const Instruction *read) {
    const Instruction *image =
        module_definition(module, value_type(module, instruction_operand(read, 2)));
    if (instruction_is(image, SpvOpTypeSampledImage))
        image = module_definition(module, instruction_operand(image, 1));
    Shape texel = type_shape(module, instruction_type(read));
    bool is_depth = instruction_operand(image, 3) == 1;
    return texel.lanes == 4 || (is_depth && texel.lanes == 1 && texel.scalar == SCALAR_FLOAT);
}

// Extensions add the level of detail and the sample.
static bool allows_image_operands(uint32_t mask) {
    return !(mask & ~(uint32_t)(SpvImageOperandsLodMask | SpvImageOperandsGradMask |
                                SpvImageOperandsSampleMask | SpvImageOperandsSignExtendMask |
                                SpvImageOperandsZeroExtendMask | SpvImageOperandsNontemporalMask));
}

static bool allows_atomic(const Module *module, const Instruction *atomic) {
    Id pointer = instruction_operand(atomic, instruction_result(atomic) ? 2 : 0);
    uint32_t storage;
    return type_is_pointer(module, value_type(module, pointer), &storage) &&
           (storage == SpvStorageClassFunction || storage == SpvStorageClassWorkgroup ||
            storage == SpvStorageClassCrossWorkgroup || storage == SpvStorageClassGeneric);
}

static bool allows_instruction(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    uint32_t first = instruction_operand(instruction, 0);
    switch (instruction->opcode) {
    case SpvOpCapability:
        return !implies_shader(first);
    case SpvOpMemoryModel:
        return (first == SpvAddressingModelPhysical32 || first == SpvAddressingModelPhysical64) &&
               instruction_operand(instruction, 1) == SpvMemoryModelOpenCL;
    case SpvOpTypeImage:
        return allows_image_type(module, instruction);
    case SpvOpImageRead:
    case SpvOpImageSampleExplicitLod:
        return allows_texel(module, instruction) &&
               allows_image_operands(instruction_operand(instruction, 4));
    case SpvOpImageWrite:
        return allows_image_operands(instruction_operand(instruction, 3));
    default:
        return !info || !text_equal(info->family, "Atomic") || allows_atomic(module, instruction);
    }
}

bool opencl_allows(const Module *module) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (!allows_instruction(module, instruction))
            return false;
    return true;
}
