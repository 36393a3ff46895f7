// Compiles one entry point.
#pragma once

#include "harness/targets/shim_parts/vulkan/bindings.h"
#include "harness/targets/shim_parts/vulkan/device.h"

typedef struct {
    const Device *device;
    const Bindings *bindings;
    VkShaderStageFlagBits stage;
    VkDescriptorSetLayout set_layouts[SETS_MAX];
    VkPipelineLayout layout;
    VkPipeline handle;
} Pipeline;

// The caller fills in the first three members. A vertex or fragment shader becomes a pipeline
// library, which needs no other stage.
void pipeline_create(Pipeline *pipeline, Bytes module, const char *entry_name);
void pipeline_destroy(const Pipeline *pipeline);
