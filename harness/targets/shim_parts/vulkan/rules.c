// A number in a comment ends the name of a rule, as in VUID-RuntimeSpirv-x-06429.
#include "harness/targets/shim_parts/vulkan/rules.h"

#include "harness/targets/shim_parts/vulkan/bindings.h"
#include "harness/targets/shim_parts/vulkan/interface.h"
#include "harness/targets/shim_parts/vulkan/sizes.h"
#include "spirv/interpreter/inputs.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

// Vulkan has no limit for this, but lets a driver run out of memory.
enum { VALUE_BYTES_MAX = 64 << 10 };

typedef struct {
    const Features *features;
    const VkPhysicalDeviceLimits *limits;
    const Module *module;
    IdMap sizes;
    uint64_t workgroup_bytes;
    Error *error;
} Check;

static bool lacks(const Check *check, const char *what) {
    return fail(check->error, "the device lacks %s", what);
}

static bool exceeds(const Check *check, const char *limit) {
    return fail(check->error, "the module exceeds the device's %s", limit);
}

static bool allows_capability(const Check *check, uint32_t capability) {
    const GrammarEntry *entry = grammar_enumerant(KIND_Capability, capability);
    return features_allow_capability(check->features, capability) ||
           fail(check->error, "the device is not given the capability %s",
                entry ? entry->name : "that the module declares");
}

static bool allows_instruction_set(const Check *check, const char *name) {
    return text_equal(name, "GLSL.std.450") || text_starts_with(name, "NonSemantic.") ||
           fail(check->error, "the device lacks the instruction set %s", name);
}

// 06293 to 06307. The properties of a mode are for 16, 32 and 64 bits, in this order.
static bool allows_mode(const Check *check, const Instruction *mode) {
    const VkPhysicalDeviceVulkan12Properties *floats = &check->features->properties12;
#define FOR_WIDTHS(name)                                                                           \
    { floats->shader##name##Float16, floats->shader##name##Float32, floats->shader##name##Float64 }
    const VkBool32 has_mode[][3] = {FOR_WIDTHS(DenormPreserve), FOR_WIDTHS(DenormFlushToZero),
                                    FOR_WIDTHS(SignedZeroInfNanPreserve),
                                    FOR_WIDTHS(RoundingModeRTE), FOR_WIDTHS(RoundingModeRTZ)};
#undef FOR_WIDTHS
    uint32_t kind = instruction_operand(mode, 1), width = instruction_operand(mode, 2);
    if (kind < SpvExecutionModeDenormPreserve || kind > SpvExecutionModeRoundingModeRTZ)
        return true;
    return ((width == 16 || width == 32 || width == 64) &&
            has_mode[kind - SpvExecutionModeDenormPreserve][width / 32]) ||
           lacks(check, "a control of floats for that width");
}

static bool allows_variable(Check *check, const Instruction *variable) {
    uint32_t storage = instruction_operand(variable, 2);
    uint64_t bytes =
        size_of(&check->sizes, type_pointee(check->module, instruction_type(variable))).bytes;
    if (bytes == SIZE_EXCESSIVE)
        return fail(check->error, "a variable is huge, or its length is an expression");
    if (storage == SpvStorageClassWorkgroup)
        check->workgroup_bytes += bytes;
    if (check->workgroup_bytes > check->limits->maxComputeSharedMemorySize) // 06530
        return exceeds(check, "maxComputeSharedMemorySize");
    return (storage != SpvStorageClassPrivate && storage != SpvStorageClassFunction) ||
           bytes <= VALUE_BYTES_MAX ||
           fail(check->error, "a variable takes over %d bytes", VALUE_BYTES_MAX);
}

// 06280 to 06287. The operations that do arithmetic have capabilities.
static bool allows_atomic(const Check *check, const Instruction *atomic) {
    const VkPhysicalDeviceShaderAtomicFloatFeaturesEXT *has =
        &features_of(check->features, "VK_EXT_shader_atomic_float")->atomic_float;
    Id pointer = instruction_operand(atomic, atomic->opcode == SpvOpAtomicStore ? 0 : 2);
    Shape shape =
        type_shape(check->module, type_pointee(check->module, value_type(check->module, pointer)));
    return shape.scalar != SCALAR_FLOAT ||
           (shape.width == 32 && has->shaderBufferFloat32Atomics &&
            has->shaderSharedFloat32Atomics && has->shaderImageFloat32Atomics) ||
           lacks(check, "atomic operations on floats of that width");
}

static bool allows_dynamic_index(const Check *check, VkDescriptorType type) {
    static const uint32_t capabilities[DESCRIPTOR_TYPES] = {
        [VK_DESCRIPTOR_TYPE_SAMPLER] = SpvCapabilitySampledImageArrayDynamicIndexing,
        [VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER] = SpvCapabilitySampledImageArrayDynamicIndexing,
        [VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] = SpvCapabilitySampledImageArrayDynamicIndexing,
        [VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] = SpvCapabilityStorageImageArrayDynamicIndexing,
        [VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER] =
            SpvCapabilityUniformTexelBufferArrayDynamicIndexing,
        [VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER] =
            SpvCapabilityStorageTexelBufferArrayDynamicIndexing,
        [VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER] = SpvCapabilityUniformBufferArrayDynamicIndexing,
        [VK_DESCRIPTOR_TYPE_STORAGE_BUFFER] = SpvCapabilityStorageBufferArrayDynamicIndexing,
    };
    return allows_capability(check, capabilities[type]);
}

static bool allows_access_chain(const Check *check, const Instruction *chain) {
    const Module *module = check->module;
    const Instruction *base = module_definition(module, instruction_operand(chain, 2));
    Id index = instruction_operand(chain, 3), held = type_pointee(module, instruction_type(base));
    VkDescriptorType type;
    return !instruction_is(base, SpvOpVariable) || !index || id_is_constant(module, index) ||
           id_is(module, held, SpvOpTypeStruct) || !variable_descriptor_type(module, base, &type) ||
           allows_dynamic_index(check, type);
}

// The validator has made sure that it nests at most an array of vectors.
static bool is_offset_within(const Module *module, Id id, int32_t least, uint32_t most) {
    const Instruction *constant = module_definition(module, id);
    if (instruction_is(constant, SpvOpConstant) || instruction_is(constant, SpvOpSpecConstant)) {
        int32_t offset = (int32_t)instruction_operand(constant, 2);
        return offset >= least && offset <= (int32_t)most;
    }
    bool is_composite = instruction_is(constant, SpvOpConstantComposite) ||
                        instruction_is(constant, SpvOpSpecConstantComposite);
    for (size_t i = 2; is_composite && i < constant->count; i++)
        if (!is_offset_within(module, constant->operands[i], least, most))
            return false;
    return true;
}

// 06376, 06377, 06435 and 06436. An offset is the first parameter after these.
static bool allows_image_operands(const Check *check, const Instruction *access, size_t at) {
    const VkPhysicalDeviceLimits *limits = check->limits;
    uint32_t mask = access->operands[at];
    if (!(mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask |
                  SpvImageOperandsConstOffsetsMask)))
        return true;
    Id offset = instruction_operand(access, at + 1 + !!(mask & SpvImageOperandsBiasMask) +
                                                !!(mask & SpvImageOperandsLodMask) +
                                                (mask & SpvImageOperandsGradMask ? 2 : 0));
    bool gathers = text_ends_with(instruction_info(access)->name, "Gather");
    return is_offset_within(check->module, offset,
                            gathers ? limits->minTexelGatherOffset : limits->minTexelOffset,
                            gathers ? limits->maxTexelGatherOffset : limits->maxTexelOffset) ||
           exceeds(check, "range of texel offsets");
}

// A program could bind no image to a variable of any other type.
static bool allows_image_type(const Check *check, const Instruction *type) {
    uint32_t dim = instruction_operand(type, 2);
    bool is_arrayed = instruction_operand(type, 4), is_multisampled = instruction_operand(type, 5);
    return (!(is_multisampled && dim != SpvDim2D && dim != SpvDimSubpassData) &&
            !(is_arrayed && (dim == SpvDim3D || dim == SpvDimBuffer))) ||
           fail(check->error, "Vulkan has no image of that type");
}

static bool allows_operation(const Check *check, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    if (size_of(&check->sizes, instruction_type(instruction)).bytes > VALUE_BYTES_MAX)
        return fail(check->error, "a value takes over %d bytes", VALUE_BYTES_MAX);
    if (info && text_equal(info->family, "Atomic"))
        return allows_atomic(check, instruction);
    FOR_EACH_OPERAND (operand, check->module, instruction)
        if (operand.kind == KIND_ImageOperands)
            return allows_image_operands(check, instruction, operand.index);
    return true;
}

static bool allows_instruction(Check *check, const Instruction *instruction) {
    switch (instruction->opcode) {
    case SpvOpCapability:
        return allows_capability(check, instruction_operand(instruction, 0));
    case SpvOpExtension:
        return features_allow_extension(check->features, instruction_text(instruction, 0)) ||
               fail(check->error, "the device is not given the extension %s",
                    instruction_text(instruction, 0));
    case SpvOpExtInstImport:
        return allows_instruction_set(check, instruction_text(instruction, 1));
    case SpvOpEntryPoint:
        return interface_is_allowed(check->features, check->module, &check->sizes, instruction,
                                    check->error);
    case SpvOpExecutionMode:
        return allows_mode(check, instruction);
    case SpvOpTypeImage:
        return allows_image_type(check, instruction);
    case SpvOpVariable:
        return allows_variable(check, instruction);
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return allows_access_chain(check, instruction);
    default:
        return allows_operation(check, instruction);
    }
}

// 06429 to 06432.
static bool allows_workgroup(const Check *check, const EntryPoint *entry) {
    uint64_t invocations = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        if (entry->local_size[axis] > check->limits->maxComputeWorkGroupSize[axis])
            return exceeds(check, "maxComputeWorkGroupSize");
        invocations *= entry->local_size[axis];
    }
    return (invocations > 0 && invocations <= check->limits->maxComputeWorkGroupInvocations) ||
           exceeds(check, "maxComputeWorkGroupInvocations");
}

static bool allows_buffer(const Check *check, const ShaderResource *resource) {
    if (resource->port.kind == PORT_PUSH_CONSTANTS)
        return (resource->size > 0 && resource->size <= check->limits->maxPushConstantsSize) ||
               exceeds(check, "maxPushConstantsSize");
    return resource->is_storage_buffer || resource->size <= check->limits->maxUniformBufferRange ||
           exceeds(check, "maxUniformBufferRange");
}

bool rules_allow_module(const Features *features, Module *module, const Interpreter *interpreter,
                        Error *error) {
    Check check = {features, &features->properties.properties.limits, module, sizes_measure(module),
                   .error = error};
    FOR_EACH_INSTRUCTION (each, module)
        if (!allows_instruction(&check, each))
            return false;
    for (size_t i = 0; i < interpreter_entry_count(interpreter); i++) {
        const EntryPoint *entry = interpreter_entry(interpreter, i);
        if (entry->model == SpvExecutionModelGLCompute && !allows_workgroup(&check, entry))
            return false;
    }
    for (size_t i = 0; i < interpreter_resource_count(interpreter); i++)
        if (!allows_buffer(&check, interpreter_resource(interpreter, i)))
            return false;
    return true;
}
