#include "harness/targets/shim_parts/vulkan/dispatch.h"

#include "oracles/wrong_code/driver_record.h"

#include <string.h>

// No device may ask for more.
enum { BUFFER_ALIGNMENT = 256 };

typedef struct {
    Port port;
    bool is_storage;
    size_t offset, size;
} BufferRange;

typedef struct {
    const Pipeline *pipeline;
    BufferRange ranges[DESCRIPTORS_MAX];
    size_t range_count;
    Buffer initial; // the bytes of all ranges
    Buffer push_constants;
    VkDescriptorSet sets[SETS_MAX];
} Dispatch;

static VkDescriptorBufferInfo find_range(const Dispatch *dispatch, const Binding *binding,
                                         uint32_t element) {
    for (size_t i = 0; i < dispatch->range_count; i++) {
        const BufferRange *range = &dispatch->ranges[i];
        if (range->port.set == binding->set && range->port.index == binding->number &&
            range->port.element == element)
            return (VkDescriptorBufferInfo){dispatch->pipeline->device->buffer, range->offset,
                                            range->size};
    }
    return (VkDescriptorBufferInfo){.range = VK_WHOLE_SIZE};
}

static void write_descriptor(const Dispatch *dispatch, const Binding *binding, uint32_t element) {
    const Device *device = dispatch->pipeline->device;
    VkDescriptorBufferInfo buffer = find_range(dispatch, binding, element);
    VkDescriptorImageInfo image = {device->sampler, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL};
    VkBufferView no_view = VK_NULL_HANDLE;
    VkWriteDescriptorSet write = {STRUCTURE(WRITE_DESCRIPTOR_SET),
                                  .dstSet = dispatch->sets[binding->set],
                                  .dstBinding = binding->number,
                                  .dstArrayElement = element,
                                  .descriptorCount = 1,
                                  .descriptorType = binding->type,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer,
                                  .pTexelBufferView = &no_view};
    vk.UpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
}

// Returns the pool of the sets.
static VkDescriptorPool bind_descriptors(Dispatch *dispatch) {
    const Pipeline *pipeline = dispatch->pipeline;
    const Bindings *bindings = pipeline->bindings;
    const Device *device = pipeline->device;
    if (!bindings->set_count)
        return VK_NULL_HANDLE;
    VkDescriptorPoolSize sizes[DESCRIPTOR_TYPES];
    for (VkDescriptorType type = 0; type < (VkDescriptorType)DESCRIPTOR_TYPES; type++)
        sizes[type] = (VkDescriptorPoolSize){type, DESCRIPTORS_MAX};
    VkDescriptorPoolCreateInfo pool = {STRUCTURE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = SETS_MAX,
                                       .poolSizeCount = DESCRIPTOR_TYPES, .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo sets = {STRUCTURE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                        .descriptorSetCount = bindings->set_count,
                                        .pSetLayouts = pipeline->set_layouts};
    VULKAN_CALL(CreateDescriptorPool, device->handle, &pool, NULL, &sets.descriptorPool);
    VULKAN_CALL(AllocateDescriptorSets, device->handle, &sets, dispatch->sets);
    for (const Binding *each = bindings->items; each < bindings->items + bindings->count; each++)
        for (uint32_t element = 0; element < each->count; element++)
            write_descriptor(dispatch, each, element);
    vk.CmdBindDescriptorSets(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->layout, 0,
                             bindings->set_count, dispatch->sets, 0, NULL);
    return sets.descriptorPool;
}

static void push_constants(Dispatch *dispatch) {
    const Pipeline *pipeline = dispatch->pipeline;
    uint32_t size = pipeline->device->limits->maxPushConstantsSize;
    while (dispatch->push_constants.size < size)
        buffer_append(&dispatch->push_constants, "", 1);
    vk.CmdPushConstants(pipeline->device->commands, pipeline->layout, pipeline->stage, 0, size,
                        dispatch->push_constants.data);
}

static void submit(Dispatch *dispatch, uint32_t workgroups) {
    const Device *device = dispatch->pipeline->device;
    VkCommandBufferBeginInfo begin = {STRUCTURE(COMMAND_BUFFER_BEGIN_INFO)};
    VkMemoryBarrier barrier = {STRUCTURE(MEMORY_BARRIER),
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkSubmitInfo submission = {STRUCTURE(SUBMIT_INFO), .commandBufferCount = 1,
                               .pCommandBuffers = &device->commands};
    VULKAN_CALL(BeginCommandBuffer, device->commands, &begin);
    vk.CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                       dispatch->pipeline->handle);
    VkDescriptorPool pool = bind_descriptors(dispatch);
    push_constants(dispatch);
    vk.CmdDispatch(device->commands, workgroups, 1, 1);
    vk.CmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                          VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    VULKAN_CALL(EndCommandBuffer, device->commands);
    VULKAN_CALL(QueueSubmit, device->queue, 1, &submission, VK_NULL_HANDLE);
    VULKAN_CALL(QueueWaitIdle, device->queue);
    VULKAN_CALL(ResetCommandPool, device->handle, device->command_pool, 0);
    vk.DestroyDescriptorPool(device->handle, pool, NULL);
}

static void dispatch_free(Dispatch *dispatch) {
    buffer_free(&dispatch->initial);
    buffer_free(&dispatch->push_constants);
}

void dispatch_nothing(const Pipeline *pipeline) {
    Dispatch dispatch = {.pipeline = pipeline};
    submit(&dispatch, 0);
    dispatch_free(&dispatch);
}

static bool add_range(Dispatch *dispatch, const ShaderResource *resource, uint32_t element,
                      Bytes bytes) {
    Buffer *initial = &dispatch->initial;
    if (!bytes.size || dispatch->range_count == DESCRIPTORS_MAX ||
        initial->size + bytes.size > DEVICE_BUFFER_SIZE)
        return false;
    BufferRange *range = &dispatch->ranges[dispatch->range_count++];
    *range = (BufferRange){resource->port, resource->is_storage_buffer, initial->size, bytes.size};
    range->port.element = element;
    buffer_append(initial, bytes.data, bytes.size);
    while (initial->size % BUFFER_ALIGNMENT)
        buffer_append(initial, "", 1);
    return true;
}

static bool lay_out(Dispatch *dispatch, const Interpreter *interpreter, Words input) {
    Buffer bytes = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < interpreter_resource_count(interpreter); i++) {
        const ShaderResource *resource = interpreter_resource(interpreter, i);
        if (resource->port.kind == PORT_PUSH_CONSTANTS) {
            fits = !dispatch->push_constants.size; // a second block would read the first's bytes
            interpreter_initial_bytes(interpreter, i, 0, input, &dispatch->push_constants);
        }
        for (uint32_t element = 0;
             fits && resource->port.kind == PORT_BUFFER && element < resource->element_count;
             element++) {
            interpreter_initial_bytes(interpreter, i, element, input, &bytes);
            fits = add_range(dispatch, resource, element, buffer_bytes(&bytes));
        }
    }
    buffer_free(&bytes);
    return fits;
}

bool dispatch_workgroup(const Pipeline *pipeline, const Interpreter *interpreter, Words input,
                        uint32_t run_number, Buffer *records) {
    Dispatch dispatch = {.pipeline = pipeline};
    uint8_t *memory = pipeline->device->memory;
    bool fits = lay_out(&dispatch, interpreter, input);
    if (fits && dispatch.initial.size)
        memcpy(memory, dispatch.initial.data, dispatch.initial.size);
    if (fits)
        submit(&dispatch, 1);
    for (size_t i = 0; fits && i < dispatch.range_count; i++) {
        const BufferRange *range = &dispatch.ranges[i];
        if (range->is_storage)
            driver_record_write(&(DriverRecord){run_number, range->port, range->size,
                                                dispatch.initial.data + range->offset,
                                                memory + range->offset},
                                records);
    }
    dispatch_free(&dispatch);
    return fits;
}
