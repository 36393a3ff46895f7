// The functions of a Vulkan driver, taken from its own library with no loader between.
#pragma once

#include "harness/exec/tool.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

// clang-format off
#define VULKAN_FUNCTIONS(X)                                                                        \
    X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer)    \
    X(BindBufferMemory) X(CmdBindDescriptorSets) X(CmdBindPipeline) X(CmdDispatch)                 \
    X(CmdPipelineBarrier) X(CmdPushConstants) X(CreateBuffer) X(CreateCommandPool)                 \
    X(CreateComputePipelines) X(CreateDebugUtilsMessengerEXT) X(CreateDescriptorPool)              \
    X(CreateDescriptorSetLayout) X(CreateDevice) X(CreateGraphicsPipelines)                        \
    X(CreatePipelineLayout) X(CreateSampler) X(CreateShaderModule) X(DestroyDescriptorPool)        \
    X(DestroyDescriptorSetLayout) X(DestroyPipeline) X(DestroyPipelineLayout)                      \
    X(DestroyShaderModule) X(EndCommandBuffer) X(EnumerateDeviceExtensionProperties)               \
    X(EnumeratePhysicalDevices) X(GetBufferMemoryRequirements) X(GetDeviceQueue)                   \
    X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceProperties2) X(MapMemory) X(QueueSubmit)      \
    X(QueueWaitIdle) X(ResetCommandPool) X(UpdateDescriptorSets)
// clang-format on

typedef struct {
#define MEMBER(name) PFN_vk##name name;
    VULKAN_FUNCTIONS(MEMBER)
#undef MEMBER
} VulkanApi;

extern VulkanApi vk;

// Starts a structure of the type VK_STRUCTURE_TYPE_`name`.
#define STRUCTURE(name) .sType = VK_STRUCTURE_TYPE_##name

// Every call is valid, so one that fails is the driver's refusal, and ends the run.
#define VULKAN_CALL(name, ...) vulkan_check(vk.name(__VA_ARGS__), "vk" #name)

// Creates the instance, which starts no thread, and finds its device.
bool vulkan_open(const ToolLibrary *library, VkPhysicalDevice *physical, Error *error);
// The driver's refusals go to this reply from now on.
void vulkan_start_run(ToolReply *reply);
void vulkan_check(VkResult result, const char *function);
