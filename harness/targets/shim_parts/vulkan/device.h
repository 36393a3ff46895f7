// The device, with the objects that last as long as it does.
#pragma once

#include "harness/targets/shim_parts/vulkan/features.h"

enum { DEVICE_BUFFER_SIZE = 4 << 20 };

typedef struct {
    VkDevice handle;
    const VkPhysicalDeviceLimits *limits;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkSampler sampler;
    VkBuffer buffer; // every buffer of a shader is a range of it
    uint8_t *memory; // its bytes
} Device;

// The device has a thread, which a fork would lose: the process must not fork after this.
void device_create(VkPhysicalDevice physical, const Features *features, Device *device);
