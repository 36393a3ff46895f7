#include "harness/targets/cross/glsl_limits.h"

#include "base/text.h"
#include "spirv/layout.h"
#include "spirv/types.h"

#include <string.h>

typedef struct {
    const Module *module;
    uint32_t model;
    Id function;
} Shader;

static bool has_workgroups(uint32_t model) {
    return model == SpvExecutionModelGLCompute || model == SpvExecutionModelTaskEXT ||
           model == SpvExecutionModelMeshEXT;
}

static bool traces_rays(uint32_t model) {
    return model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR;
}

static bool has_mode_among(const Shader *shader, Words modes) {
    FOR_EACH_INSTRUCTION (each, shader->module)
        for (size_t i = 0; each->opcode == SpvOpExecutionMode && i < modes.count; i++)
            if (instruction_operand(each, 0) == shader->function &&
                instruction_operand(each, 1) == modes.data[i])
                return true;
    return false;
}

// Vulkan lets either tessellation stage give a mode, and GLSL only one of them.
static bool lacks_tessellation_mode(const Shader *shader) {
    if (shader->model == SpvExecutionModelTessellationControl)
        return !has_mode_among(shader, WORDS(SpvExecutionModeOutputVertices));
    return shader->model == SpvExecutionModelTessellationEvaluation &&
           !has_mode_among(shader, WORDS(SpvExecutionModeTriangles, SpvExecutionModeQuads,
                                         SpvExecutionModeIsolines));
}

static uint32_t vertices_of_input_primitive(const Shader *shader) {
    return has_mode_among(shader, WORDS(SpvExecutionModeInputPoints))           ? 1
           : has_mode_among(shader, WORDS(SpvExecutionModeInputLines))          ? 2
           : has_mode_among(shader, WORDS(SpvExecutionModeTriangles))           ? 3
           : has_mode_among(shader, WORDS(SpvExecutionModeInputLinesAdjacency)) ? 4
                                                                                : 6;
}

static Id without_arrays(const Module *module, Id type) {
    while (id_is(module, type, SpvOpTypeArray) || id_is(module, type, SpvOpTypeRuntimeArray))
        type = type_member(module, type, 0);
    return type;
}

static bool is_inexpressible_interface(const Shader *shader, uint32_t storage, Id type) {
    const Module *module = shader->module;
    bool is_input = storage == SpvStorageClassInput;
    Id element = without_arrays(module, type);
    uint32_t width = type_shape(module, element).width;
    if (!type_is_plain_data(module, element) || traces_rays(shader->model))
        return true;
    switch (shader->model) {
    case SpvExecutionModelVertex:
        return is_input && id_is(module, element, SpvOpTypeStruct);
    case SpvExecutionModelFragment:
        return !is_input && (width == 0 || width == 64);
    case SpvExecutionModelGeometry:
        return is_input && (!id_is(module, type, SpvOpTypeArray) ||
                            type_member_count(module, type) != vertices_of_input_primitive(shader));
    case SpvExecutionModelMeshEXT:
        return is_input;
    default:
        return has_workgroups(shader->model);
    }
}

static bool is_subpass_input(const Module *module, Id type) {
    const Instruction *image = module_definition(module, without_arrays(module, type));
    return instruction_is(image, SpvOpTypeImage) &&
           instruction_operand(image, 2) == SpvDimSubpassData;
}

// SPIR-V minds a variable's stage only where the variable is used.
static bool is_inexpressible_variable(const Shader *shader, const Instruction *variable) {
    const Module *module = shader->module;
    Id id = instruction_result(variable), type = type_pointee(module, instruction_type(variable));
    uint32_t storage = instruction_operand(variable, 2);
    switch (storage) {
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
        return !module_decoration(module, id, SpvDecorationBuiltIn) &&
               is_inexpressible_interface(shader, storage, type);
    case SpvStorageClassWorkgroup:
        return !has_workgroups(shader->model);
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        return !has_workgroups(shader->model) || shader->model == SpvExecutionModelGLCompute;
    case SpvStorageClassCallableDataKHR:
    case SpvStorageClassIncomingCallableDataKHR:
    case SpvStorageClassRayPayloadKHR:
    case SpvStorageClassHitAttributeKHR:
    case SpvStorageClassIncomingRayPayloadKHR:
    case SpvStorageClassShaderRecordBufferKHR:
        return !traces_rays(shader->model);
    default:
        return is_subpass_input(module, type) &&
               (shader->model != SpvExecutionModelFragment ||
                !module_decoration(module, id, SpvDecorationInputAttachmentIndex));
    }
}

static bool is_inexpressible_image(const Module *module, const Instruction *image, bool is_depth) {
    uint32_t dim = instruction_operand(image, 2);
    bool is_arrayed = instruction_operand(image, 4),
         is_multisampled = instruction_operand(image, 5);
    bool has_layers = dim == SpvDim1D || dim == SpvDim2D || dim == SpvDimCube;
    if (is_depth && (type_shape(module, instruction_operand(image, 1)).scalar != SCALAR_FLOAT ||
                     is_multisampled || (!has_layers && dim != SpvDimRect)))
        return true;
    return (is_arrayed && !has_layers) ||
           (is_multisampled && dim != SpvDim2D && dim != SpvDimSubpassData);
}

static bool compares_depth(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return info && text_equal(info->family, "Image") && strstr(info->name, "Dref");
}

static const Instruction *image_type_of(const Module *module, const Instruction *access) {
    const Instruction *type =
        module_definition(module, value_type(module, instruction_operand(access, 2)));
    return instruction_is(type, SpvOpTypeSampledImage)
               ? module_definition(module, instruction_operand(type, 1))
               : type;
}

static bool samples_plainly(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return info && text_starts_with(info->name, "OpImage") &&
           TEXT_CONTAINS_ANY(info->name, "licitLod", "Gather", "Fetch") &&
           !compares_depth(instruction);
}

// A sampler of GLSL always compares or never does.
static bool is_inexpressible_comparison(const Module *module, const Instruction *access) {
    const Instruction *image = image_type_of(module, access);
    FOR_EACH_INSTRUCTION (each, module)
        if (samples_plainly(each) && image_type_of(module, each) == image)
            return true;
    return is_inexpressible_image(module, image, true);
}

static bool orders_workgroup_memory(const Module *module, Id semantics) {
    uint64_t mask;
    return constant_integer(module, semantics, &mask) &&
           mask & SpvMemorySemanticsWorkgroupMemoryMask;
}

static bool is_inexpressible(const Shader *shader, const Instruction *instruction) {
    const Module *module = shader->module;
    switch (instruction->opcode) {
    case SpvOpVariable:
        return is_inexpressible_variable(shader, instruction);
    case SpvOpTypeImage:
        return is_inexpressible_image(module, instruction,
                                      instruction_operand(instruction, 3) == 1);
    case SpvOpTypeVector:
        return instruction_operand(instruction, 2) > 4;
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
    case SpvOpUMulExtended:
    case SpvOpSMulExtended:
        return type_shape(module, type_member(module, instruction_type(instruction), 0)).width !=
               32;
    case SpvOpMemoryBarrier:
    case SpvOpControlBarrier:
        return !has_workgroups(shader->model) &&
               orders_workgroup_memory(module,
                                       instruction_operand(instruction, instruction->count - 1U));
    default:
        return compares_depth(instruction) && is_inexpressible_comparison(module, instruction);
    }
}

bool module_is_past_glsl(const Module *module, const Instruction *entry_point) {
    Shader shader = {module, instruction_operand(entry_point, 0),
                     instruction_operand(entry_point, 1)};
    FOR_EACH_INSTRUCTION (each, module)
        if (is_inexpressible(&shader, each))
            return true;
    return lacks_tessellation_mode(&shader);
}
