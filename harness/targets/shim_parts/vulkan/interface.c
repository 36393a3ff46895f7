#include "harness/targets/shim_parts/vulkan/interface.h"

#include "harness/targets/shim_parts/vulkan/sizes.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

// Built-in variables count against the limits too: these are all that a stage can have.
enum { BUILTIN_LOCATIONS = 6, LOCATION_COMPONENTS = 4 };

typedef struct {
    const Features *features;
    const Module *module;
    const IdMap *sizes;
    VkShaderStageFlagBits stage;
    // Of the variable that is being checked.
    bool is_input;
    uint64_t *distances;
} Interface;

VkShaderStageFlagBits stage_of_model(uint32_t model) {
    return model == SpvExecutionModelGLCompute  ? VK_SHADER_STAGE_COMPUTE_BIT
           : model == SpvExecutionModelVertex   ? VK_SHADER_STAGE_VERTEX_BIT
           : model == SpvExecutionModelFragment ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                : 0;
}

static uint32_t location_limit(const Interface *interface) {
    const VkPhysicalDeviceLimits *limits = &interface->features->properties.properties.limits;
    if (interface->stage == VK_SHADER_STAGE_VERTEX_BIT)
        return interface->is_input
                   ? limits->maxVertexInputAttributes
                   : limits->maxVertexOutputComponents / LOCATION_COMPONENTS - BUILTIN_LOCATIONS;
    return interface->is_input
               ? limits->maxFragmentInputComponents / LOCATION_COMPONENTS - BUILTIN_LOCATIONS
               : limits->maxFragmentOutputAttachments;
}

// A decoration of a variable, or of a block's member, that has this type.
static bool allows_decoration(const Interface *interface, Words decoration, Id type) {
    const VkPhysicalDeviceLimits *limits = &interface->features->properties.properties.limits;
    uint64_t locations = size_of(interface->sizes, type).locations;
    uint32_t value = decoration.count > 1 ? decoration.data[1] : 0;
    switch (decoration.data[0]) {
    case SpvDecorationLocation:
        return value + locations <= location_limit(interface);
    case SpvDecorationIndex: // dual-source blending has limits of its own
        return value == 0;
    case SpvDecorationBuiltIn:
        if (value == SpvBuiltInClipDistance || value == SpvBuiltInCullDistance)
            *interface->distances += locations;
        return *interface->distances <= limits->maxCombinedClipAndCullDistances &&
               (value != SpvBuiltInSampleMask || locations <= limits->maxSampleMaskWords);
    default:
        return true;
    }
}

static bool allows_variable(const Interface *interface, const Instruction *variable, Error *error) {
    const Module *module = interface->module;
    Id type = type_pointee(module, instruction_type(variable));
    uint32_t widths = size_of(interface->sizes, type).widths;
    if (widths & 8 || (widths & 16 && !interface->features->core11.storageInputOutput16))
        return fail(error, "the device lacks inputs and outputs of that width");
    if (interface->stage == VK_SHADER_STAGE_COMPUTE_BIT &&
        !module_decoration(module, instruction_result(variable), SpvDecorationBuiltIn))
        return fail(error, "Vulkan gives a compute shader no inputs but built-in variables");
    Id block = type;
    while (id_is(module, block, SpvOpTypeArray))
        block = type_member(module, block, 0);
    FOR_EACH_INSTRUCTION (each, module) {
        Id target = instruction_operand(each, 0);
        if ((each->opcode == SpvOpDecorate && target == instruction_result(variable) &&
             !allows_decoration(interface, instruction_words(each, 1), type)) ||
            (each->opcode == SpvOpMemberDecorate && target == block &&
             !allows_decoration(interface, instruction_words(each, 2),
                                type_member(module, block, instruction_operand(each, 1)))))
            return fail(error, "an input or an output exceeds the device's limits");
    }
    return true;
}

static bool has_subgroups(const Module *module) {
    return module_has_capability(module, SpvCapabilityGroupNonUniform) ||
           module_has_capability(module, SpvCapabilitySubgroupBallotKHR) ||
           module_has_capability(module, SpvCapabilitySubgroupVoteKHR);
}

bool interface_is_allowed(const Features *features, const Module *module, const IdMap *sizes,
                          const Instruction *entry, Error *error) {
    Interface interface = {features, module, sizes,
                           .stage = stage_of_model(instruction_operand(entry, 0))};
    uint64_t distances[2] = {0};
    if (!interface.stage)
        return true;
    if (has_subgroups(module) &&
        !(features->properties11.subgroupSupportedStages & interface.stage))
        return fail(error, "the device lacks subgroup operations in that stage");
    FOR_EACH_USE (operand, module, entry) {
        const Instruction *variable = module_definition(module, entry->operands[operand.index]);
        uint32_t storage = instruction_operand(variable, 2);
        interface.is_input = storage == SpvStorageClassInput;
        interface.distances = &distances[interface.is_input];
        if (instruction_is(variable, SpvOpVariable) &&
            (interface.is_input || storage == SpvStorageClassOutput) &&
            !allows_variable(&interface, variable, error))
            return false;
    }
    return true;
}
