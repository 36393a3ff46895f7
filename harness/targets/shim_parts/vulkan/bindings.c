#include "harness/targets/shim_parts/vulkan/bindings.h"

#include "harness/targets/shim_parts/vulkan/sizes.h"
#include "spirv/layout.h"
#include "spirv/types.h"

enum { UNSIZED_ARRAY_LENGTH = 8, IMAGE_DIM = 2, IMAGE_SAMPLED = 6, FOR_STORAGE = 2 };

static bool image_descriptor_type(const Instruction *image, bool has_sampler,
                                  VkDescriptorType *type) {
    bool is_storage = instruction_operand(image, IMAGE_SAMPLED) == FOR_STORAGE;
    uint32_t dim = instruction_operand(image, IMAGE_DIM);
    if (dim == SpvDimBuffer)
        *type = is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                           : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    else if (has_sampler)
        *type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    else
        *type = is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    return instruction_is(image, SpvOpTypeImage) && dim <= SpvDimBuffer && dim != SpvDimRect;
}

static bool is_array(const Module *module, Id type) {
    return id_is(module, type, SpvOpTypeArray) || id_is(module, type, SpvOpTypeRuntimeArray);
}

bool variable_descriptor_type(const Module *module, const Instruction *variable,
                              VkDescriptorType *type) {
    Id held = type_pointee(module, instruction_type(variable));
    held = is_array(module, held) ? type_member(module, held, 0) : held;
    const Instruction *definition = module_definition(module, held);
    switch (instruction_operand(variable, 2)) {
    case SpvStorageClassStorageBuffer:
        *type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        return true;
    case SpvStorageClassUniform:
        *type = module_decoration(module, held, SpvDecorationBufferBlock)
                    ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                    : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        return true;
    case SpvStorageClassUniformConstant:
        *type = VK_DESCRIPTOR_TYPE_SAMPLER;
        if (instruction_is(definition, SpvOpTypeSampledImage))
            return image_descriptor_type(
                module_definition(module, instruction_operand(definition, 1)), true, type);
        return instruction_is(definition, SpvOpTypeSampler) ||
               image_descriptor_type(definition, false, type);
    default:
        return false;
    }
}

static uint64_t descriptor_count(const Module *module, const Instruction *variable) {
    Id held = type_pointee(module, instruction_type(variable));
    if (id_is(module, held, SpvOpTypeRuntimeArray))
        return UNSIZED_ARRAY_LENGTH;
    return id_is(module, held, SpvOpTypeArray) ? array_length(module, held) : 1;
}

// Several variables may share a binding.
static bool add_binding(Bindings *bindings, Binding binding, Error *error) {
    Binding *same = bindings->items;
    while (same < bindings->items + bindings->count &&
           (same->set != binding.set || same->number != binding.number))
        same++;
    if (same == bindings->items + DESCRIPTORS_MAX)
        return fail(error, "the module has more than %d descriptors", DESCRIPTORS_MAX);
    if (same == bindings->items + bindings->count)
        bindings->items[bindings->count++] = binding;
    if (same->type != binding.type)
        return fail(error, "Vulkan lets no binding have two types of descriptor");
    same->count = binding.count > same->count ? binding.count : same->count;
    return true;
}

static bool add_variable(const Module *module, const Instruction *variable, Bindings *bindings,
                         Error *error) {
    Id id = instruction_result(variable);
    const Instruction *set = module_decoration(module, id, SpvDecorationDescriptorSet);
    const Instruction *number = module_decoration(module, id, SpvDecorationBinding);
    uint64_t count = descriptor_count(module, variable);
    Binding binding = {instruction_operand(set, 2), instruction_operand(number, 2),
                       .count = (uint32_t)count};
    if (!set || !number)
        return fail(error, "a resource has no descriptor set or no binding");
    if (!variable_descriptor_type(module, variable, &binding.type))
        return fail(error, "a resource is no buffer, image or sampler");
    if (binding.set >= SETS_MAX || binding.number > BINDING_NUMBER_MAX || count > DESCRIPTORS_MAX)
        return fail(error, "a descriptor set, a binding or an array of descriptors is too large");
    return add_binding(bindings, binding, error);
}

static bool is_within_limits(const Bindings *bindings, const VkPhysicalDeviceLimits *limits) {
    const uint32_t *totals = bindings->totals;
    uint32_t all = 0, combined = totals[VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER];
    for (size_t type = 0; type < DESCRIPTOR_TYPES; type++)
        all += totals[type];
    return all <= DESCRIPTORS_MAX && all <= limits->maxPerStageResources &&
           bindings->set_count <= limits->maxBoundDescriptorSets &&
           totals[VK_DESCRIPTOR_TYPE_SAMPLER] + combined <= limits->maxPerStageDescriptorSamplers &&
           totals[VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] + combined +
                   totals[VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER] <=
               limits->maxPerStageDescriptorSampledImages &&
           totals[VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] +
                   totals[VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER] <=
               limits->maxPerStageDescriptorStorageImages &&
           totals[VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER] <=
               limits->maxPerStageDescriptorUniformBuffers &&
           totals[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER] <= limits->maxPerStageDescriptorStorageBuffers;
}

bool bindings_read(const Module *module, const VkPhysicalDeviceLimits *limits, Bindings *bindings,
                   Error *error) {
    *bindings = (Bindings){0};
    FOR_EACH_INSTRUCTION (each, module) {
        uint32_t storage = instruction_operand(each, 2);
        if (each->opcode == SpvOpVariable &&
            (storage == SpvStorageClassUniform || storage == SpvStorageClassUniformConstant ||
             storage == SpvStorageClassStorageBuffer) &&
            !add_variable(module, each, bindings, error))
            return false;
    }
    for (const Binding *each = bindings->items; each < bindings->items + bindings->count; each++) {
        bindings->totals[each->type] += each->count;
        if (each->set >= bindings->set_count)
            bindings->set_count = each->set + 1;
    }
    return is_within_limits(bindings, limits) ||
           fail(error, "the module has more descriptors than the device's limits allow");
}
