#include "harness/targets/shim_parts/vulkan/pipeline.h"

static void create_set_layout(Pipeline *pipeline, uint32_t set) {
    const Bindings *bindings = pipeline->bindings;
    VkDescriptorSetLayoutBinding rows[DESCRIPTORS_MAX];
    VkDescriptorSetLayoutCreateInfo info = {STRUCTURE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                            .pBindings = rows};
    for (const Binding *each = bindings->items; each < bindings->items + bindings->count; each++)
        if (each->set == set)
            rows[info.bindingCount++] = (VkDescriptorSetLayoutBinding){
                each->number, each->type, each->count, pipeline->stage, NULL};
    VULKAN_CALL(CreateDescriptorSetLayout, pipeline->device->handle, &info, NULL,
                &pipeline->set_layouts[set]);
}

static void create_layout(Pipeline *pipeline) {
    for (uint32_t set = 0; set < pipeline->bindings->set_count; set++)
        create_set_layout(pipeline, set);
    VkPushConstantRange range = {pipeline->stage, 0,
                                 pipeline->device->limits->maxPushConstantsSize};
    VkPipelineLayoutCreateInfo info = {STRUCTURE(PIPELINE_LAYOUT_CREATE_INFO),
                                       .setLayoutCount = pipeline->bindings->set_count,
                                       .pSetLayouts = pipeline->set_layouts,
                                       .pushConstantRangeCount = 1, .pPushConstantRanges = &range};
    VULKAN_CALL(CreatePipelineLayout, pipeline->device->handle, &info, NULL, &pipeline->layout);
}

static void create_compute(Pipeline *pipeline, const VkPipelineShaderStageCreateInfo *shader) {
    VkComputePipelineCreateInfo info = {STRUCTURE(COMPUTE_PIPELINE_CREATE_INFO), .stage = *shader,
                                        .layout = pipeline->layout};
    VULKAN_CALL(CreateComputePipelines, pipeline->device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                &pipeline->handle);
}

static void create_library(Pipeline *pipeline, const VkPipelineShaderStageCreateInfo *shader) {
    static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT,
                                                    VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineRenderingCreateInfo rendering = {STRUCTURE(PIPELINE_RENDERING_CREATE_INFO)};
    VkGraphicsPipelineLibraryCreateInfoEXT library = {
        STRUCTURE(GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT), .pNext = &rendering,
        .flags = pipeline->stage == VK_SHADER_STAGE_VERTEX_BIT
                     ? VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
                     : VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT};
    VkPipelineViewportStateCreateInfo viewport = {STRUCTURE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                  .viewportCount = 1, .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo rasterization = {
        STRUCTURE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        STRUCTURE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {
        STRUCTURE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO)};
    VkPipelineDynamicStateCreateInfo dynamic = {STRUCTURE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
                                                .dynamicStateCount = 2,
                                                .pDynamicStates = dynamic_states};
    VkGraphicsPipelineCreateInfo info = {STRUCTURE(GRAPHICS_PIPELINE_CREATE_INFO),
                                         .pNext = &library,
                                         .flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
                                         .stageCount = 1,
                                         .pStages = shader,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &rasterization,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pDynamicState = &dynamic,
                                         .layout = pipeline->layout};
    VULKAN_CALL(CreateGraphicsPipelines, pipeline->device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                &pipeline->handle);
}

void pipeline_create(Pipeline *pipeline, Bytes module, const char *entry_name) {
    VkDevice device = pipeline->device->handle;
    VkShaderModuleCreateInfo code = {STRUCTURE(SHADER_MODULE_CREATE_INFO), .codeSize = module.size,
                                     .pCode = (const uint32_t *)module.data};
    VkPipelineShaderStageCreateInfo shader = {STRUCTURE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                              .stage = pipeline->stage, .pName = entry_name};
    create_layout(pipeline);
    VULKAN_CALL(CreateShaderModule, device, &code, NULL, &shader.module);
    if (pipeline->stage == VK_SHADER_STAGE_COMPUTE_BIT)
        create_compute(pipeline, &shader);
    else
        create_library(pipeline, &shader);
    vk.DestroyShaderModule(device, shader.module, NULL);
}

void pipeline_destroy(const Pipeline *pipeline) {
    VkDevice device = pipeline->device->handle;
    vk.DestroyPipeline(device, pipeline->handle, NULL);
    vk.DestroyPipelineLayout(device, pipeline->layout, NULL);
    for (uint32_t set = 0; set < pipeline->bindings->set_count; set++)
        vk.DestroyDescriptorSetLayout(device, pipeline->set_layouts[set], NULL);
}
