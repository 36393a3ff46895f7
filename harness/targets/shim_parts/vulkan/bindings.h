// The descriptors that a module declares, from which its pipeline's layout is made.
#pragma once

#include "harness/targets/shim_parts/vulkan/api.h"
#include "spirv/module.h"

enum {
    SETS_MAX = 8,
    BINDING_NUMBER_MAX = 1023,
    DESCRIPTORS_MAX = 128, // in all bindings together
    DESCRIPTOR_TYPES = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1,
};

typedef struct {
    uint32_t set;
    uint32_t number;
    VkDescriptorType type;
    uint32_t count;
} Binding;

typedef struct {
    Binding items[DESCRIPTORS_MAX];
    size_t count;
    uint32_t set_count;
    uint32_t totals[DESCRIPTOR_TYPES];
} Bindings;

// Fails, and says why, if no layout within the device's limits serves the module.
bool bindings_read(const Module *module, const VkPhysicalDeviceLimits *limits, Bindings *bindings,
                   Error *error);
// False for a variable that is no descriptor, or one of a type that the pipelines do not have.
bool variable_descriptor_type(const Module *module, const Instruction *variable,
                              VkDescriptorType *type);
