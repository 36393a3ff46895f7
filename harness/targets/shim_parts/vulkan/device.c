#include "harness/targets/shim_parts/vulkan/device.h"

static void create_commands(Device *device) {
    VkCommandPoolCreateInfo pool = {STRUCTURE(COMMAND_POOL_CREATE_INFO)};
    VULKAN_CALL(CreateCommandPool, device->handle, &pool, NULL, &device->command_pool);
    VkCommandBufferAllocateInfo commands = {STRUCTURE(COMMAND_BUFFER_ALLOCATE_INFO),
                                            .commandPool = device->command_pool,
                                            .commandBufferCount = 1};
    VULKAN_CALL(AllocateCommandBuffers, device->handle, &commands, &device->commands);
}

// Lavapipe has one type of memory, which is the host's own.
static void create_buffer(Device *device) {
    VkBufferCreateInfo buffer = {STRUCTURE(BUFFER_CREATE_INFO), .size = DEVICE_BUFFER_SIZE,
                                 .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                          VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT};
    VULKAN_CALL(CreateBuffer, device->handle, &buffer, NULL, &device->buffer);
    VkMemoryRequirements needed;
    vk.GetBufferMemoryRequirements(device->handle, device->buffer, &needed);
    VkMemoryAllocateInfo allocation = {STRUCTURE(MEMORY_ALLOCATE_INFO),
                                       .allocationSize = needed.size};
    VkDeviceMemory memory;
    void *bytes;
    VULKAN_CALL(AllocateMemory, device->handle, &allocation, NULL, &memory);
    VULKAN_CALL(BindBufferMemory, device->handle, device->buffer, memory, 0);
    VULKAN_CALL(MapMemory, device->handle, memory, 0, VK_WHOLE_SIZE, 0, &bytes);
    device->memory = bytes;
}

void device_create(VkPhysicalDevice physical, const Features *features, Device *device) {
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {STRUCTURE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {STRUCTURE(DEVICE_CREATE_INFO),
                               .pNext = &features->core,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = features->extension_count,
                               .ppEnabledExtensionNames = features->extensions};
    device->limits = &features->properties.properties.limits;
    VULKAN_CALL(CreateDevice, physical, &info, NULL, &device->handle);
    vk.GetDeviceQueue(device->handle, 0, 0, &device->queue);
    create_commands(device);
    create_buffer(device);
    VkSamplerCreateInfo sampler = {STRUCTURE(SAMPLER_CREATE_INFO)};
    VULKAN_CALL(CreateSampler, device->handle, &sampler, NULL, &device->sampler);
}
