// The facts are those of the Vulkan specification's appendix "Vulkan Environment for SPIR-V". An
// extension is listed only if rules.c has the run-time rules that it brings.
#include "harness/targets/shim_parts/vulkan/features.h"

#include "base/memory.h"
#include "spirv/grammar.h"

#include <stdlib.h>

#define FEATURES(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
// For an extension that is newer than the oldest headers, by its number in the registry.
#define FEATURES_OF_EXTENSION(number) ((VkStructureType)(1000000000 + ((number)-1) * 1000))

typedef struct {
    const char *vulkan;
    const char *spirv;        // that it allows, or NULL
    VkStructureType features; // 0 if it has none
} Extension;

static const Extension EXTENSIONS[] = {
    {"VK_EXT_fragment_shader_interlock", "SPV_EXT_fragment_shader_interlock",
     FEATURES(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT)},
    {"VK_EXT_graphics_pipeline_library", NULL, FEATURES(GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT)},
    {"VK_EXT_post_depth_coverage", "SPV_KHR_post_depth_coverage", 0},
    {"VK_EXT_robustness2", NULL, FEATURES(ROBUSTNESS_2_FEATURES_EXT)},
    {"VK_EXT_shader_atomic_float", "SPV_EXT_shader_atomic_float_add",
     FEATURES(SHADER_ATOMIC_FLOAT_FEATURES_EXT)},
    {"VK_EXT_shader_atomic_float2", "SPV_EXT_shader_atomic_float_min_max",
     FEATURES(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT)},
    {"VK_EXT_shader_image_atomic_int64", "SPV_EXT_shader_image_int64",
     FEATURES(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT)},
    {"VK_EXT_shader_replicated_composites", "SPV_EXT_replicated_composites",
     FEATURES_OF_EXTENSION(565)},
    {"VK_EXT_shader_stencil_export", "SPV_EXT_shader_stencil_export", 0},
    {"VK_EXT_shader_subgroup_ballot", "SPV_KHR_shader_ballot", 0},
    {"VK_EXT_shader_subgroup_vote", "SPV_KHR_subgroup_vote", 0},
    {"VK_EXT_shader_viewport_index_layer", "SPV_EXT_shader_viewport_index_layer", 0},
    {"VK_GOOGLE_decorate_string", "SPV_GOOGLE_decorate_string", 0},
    {"VK_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_hlsl_functionality1", 0},
    {"VK_GOOGLE_user_type", "SPV_GOOGLE_user_type", 0},
    {"VK_KHR_compute_shader_derivatives", "SPV_KHR_compute_shader_derivatives",
     FEATURES(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV)},
    {"VK_KHR_pipeline_library", NULL, 0},
    {"VK_KHR_shader_clock", "SPV_KHR_shader_clock", FEATURES(SHADER_CLOCK_FEATURES_KHR)},
    {"VK_KHR_shader_expect_assume", "SPV_KHR_expect_assume", FEATURES_OF_EXTENSION(545)},
    {"VK_KHR_shader_float_controls2", "SPV_KHR_float_controls2", FEATURES_OF_EXTENSION(529)},
    {"VK_KHR_shader_maximal_reconvergence", "SPV_KHR_maximal_reconvergence",
     FEATURES_OF_EXTENSION(435)},
    {"VK_KHR_shader_quad_control", "SPV_KHR_quad_control", FEATURES_OF_EXTENSION(236)},
    {"VK_KHR_shader_relaxed_extended_instruction", "SPV_KHR_relaxed_extended_instruction",
     FEATURES_OF_EXTENSION(559)},
    {"VK_KHR_shader_subgroup_rotate", "SPV_KHR_subgroup_rotate", FEATURES_OF_EXTENSION(417)},
    {"VK_KHR_workgroup_memory_explicit_layout", "SPV_KHR_workgroup_memory_explicit_layout",
     FEATURES(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR)},
};
_Static_assert(COUNT_OF(EXTENSIONS) <= DEVICE_EXTENSIONS_MAX, "Features has no room");

static const char *const IN_VULKAN_1_3[] = {
    "SPV_EXT_demote_to_helper_invocation",
    "SPV_EXT_descriptor_indexing",
    "SPV_KHR_16bit_storage",
    "SPV_KHR_8bit_storage",
    "SPV_KHR_device_group",
    "SPV_KHR_float_controls",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_multiview",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_physical_storage_buffer",
    "SPV_KHR_shader_draw_parameters",
    "SPV_KHR_storage_buffer_storage_class",
    "SPV_KHR_terminate_invocation",
    "SPV_KHR_variable_pointers",
    "SPV_KHR_vulkan_memory_model",
};

static void chain_extensions(VkPhysicalDevice physical, Features *features) {
    uint32_t count = 0;
    vk.EnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *offered = memory_zeroed(count, sizeof *offered);
    vk.EnumerateDeviceExtensionProperties(physical, NULL, &count, offered);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t row = 0; row < COUNT_OF(EXTENSIONS); row++) {
            if (!text_equal(offered[i].extensionName, EXTENSIONS[row].vulkan))
                continue;
            ExtensionFeatures *own = &features->of_extensions[row];
            features->extensions[features->extension_count++] = EXTENSIONS[row].vulkan;
            own->any.type = EXTENSIONS[row].features;
            own->any.first = !own->any.type;
            if (own->any.type) {
                own->any.next = features->core.pNext;
                features->core.pNext = own;
            }
        }
    }
    free(offered);
}

static size_t row_of(const char *vulkan_extension) {
    size_t row = 0;
    while (!text_equal(EXTENSIONS[row].vulkan, vulkan_extension))
        row++;
    return row;
}

const ExtensionFeatures *features_of(const Features *features, const char *vulkan_extension) {
    return &features->of_extensions[row_of(vulkan_extension)];
}

// Few programs ask for it, and without it the compiler may take every access to be in bounds.
static void turn_robustness_off(Features *features) {
    VkPhysicalDeviceRobustness2FeaturesEXT *more =
        &features->of_extensions[row_of("VK_EXT_robustness2")].robustness;
    features->core.features.robustBufferAccess = features->core13.robustImageAccess = VK_FALSE;
    more->robustBufferAccess2 = more->robustImageAccess2 = VK_FALSE;
}

bool features_read(VkPhysicalDevice physical, Features *features, Error *error) {
    *features = (Features){
        .core = {STRUCTURE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &features->core11},
        .core11 = {STRUCTURE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), .pNext = &features->core12},
        .core12 = {STRUCTURE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), .pNext = &features->core13},
        .core13 = {STRUCTURE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)},
        .properties = {STRUCTURE(PHYSICAL_DEVICE_PROPERTIES_2), .pNext = &features->properties11},
        .properties11 = {STRUCTURE(PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES),
                         .pNext = &features->properties12},
        .properties12 = {STRUCTURE(PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES)},
    };
    chain_extensions(physical, features);
    vk.GetPhysicalDeviceFeatures2(physical, &features->core);
    vk.GetPhysicalDeviceProperties2(physical, &features->properties);
    turn_robustness_off(features);
    const VkPhysicalDeviceProperties *device = &features->properties.properties;
    if (device->deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
        return fail(error, "its device is %s, and not lavapipe", device->deviceName);
    return (device->apiVersion >= VK_API_VERSION_1_3 &&
            features_of(features, "VK_EXT_robustness2")->robustness.nullDescriptor &&
            features_of(features, "VK_EXT_graphics_pipeline_library")->any.first) ||
           fail(error, "it lacks Vulkan 1.3, null descriptors or pipeline libraries");
}

static bool has_extension_for(const Features *features, const char *spirv_extension) {
    for (size_t row = 0; row < COUNT_OF(EXTENSIONS); row++) {
        if (!EXTENSIONS[row].spirv || !text_equal(EXTENSIONS[row].spirv, spirv_extension))
            continue;
        const ExtensionFeatures *own = &features->of_extensions[row];
        // The first feature of this one is for 16-bit floats.
        return EXTENSIONS[row].features == FEATURES(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT)
                   ? own->atomic_float2.shaderBufferFloat32AtomicMinMax
                   : own->any.first;
    }
    return false;
}

bool features_allow_extension(const Features *features, const char *spirv_extension) {
    for (size_t i = 0; i < COUNT_OF(IN_VULKAN_1_3); i++)
        if (text_equal(IN_VULKAN_1_3[i], spirv_extension))
            return true;
    return has_extension_for(features, spirv_extension);
}

typedef struct {
    uint32_t capability;
    uint32_t is_allowed;
} Permission;

static const Permission *find_permission(const Permission *rows, size_t count,
                                         uint32_t capability) {
    for (size_t i = 0; i < count; i++)
        if (rows[i].capability == capability)
            return &rows[i];
    return NULL;
}

// Input attachments and transform feedback are left out, since the pipelines have neither.
static bool core_allows(const Features *features, uint32_t capability) {
    const VkPhysicalDeviceFeatures *v10 = &features->core.features;
    const VkPhysicalDeviceVulkan11Features *v11 = &features->core11;
    const VkPhysicalDeviceVulkan12Features *v12 = &features->core12;
    const VkPhysicalDeviceVulkan13Features *v13 = &features->core13;
    VkSubgroupFeatureFlags subgroups = features->properties11.subgroupSupportedOperations;
#define ROW(name, feature)                                                                         \
    { SpvCapability##name, (feature) }
    const Permission rows[] = {
        ROW(Matrix, true),
        ROW(Shader, true),
        ROW(Sampled1D, true),
        ROW(Image1D, true),
        ROW(SampledBuffer, true),
        ROW(ImageBuffer, true),
        ROW(ImageQuery, true),
        ROW(DerivativeControl, true),
        ROW(StorageImageExtendedFormats, true),
        ROW(StorageImageReadWithoutFormat, true),
        ROW(StorageImageWriteWithoutFormat, true),
        ROW(DeviceGroup, true),
        ROW(ShaderNonUniform, true),
        // Each width of these has a property of its own: see rules.c.
        ROW(DenormPreserve, features->properties12.shaderDenormPreserveFloat32),
        ROW(DenormFlushToZero, features->properties12.shaderDenormFlushToZeroFloat32),
        ROW(SignedZeroInfNanPreserve, features->properties12.shaderSignedZeroInfNanPreserveFloat32),
        ROW(RoundingModeRTE, features->properties12.shaderRoundingModeRTEFloat32),
        ROW(RoundingModeRTZ, features->properties12.shaderRoundingModeRTZFloat32),
        ROW(Geometry, v10->geometryShader),
        ROW(Tessellation, v10->tessellationShader),
        ROW(Float64, v10->shaderFloat64),
        ROW(Int64, v10->shaderInt64),
        ROW(Int16, v10->shaderInt16),
        ROW(ImageGatherExtended, v10->shaderImageGatherExtended),
        ROW(StorageImageMultisample, v10->shaderStorageImageMultisample),
        ROW(ImageMSArray, v10->shaderStorageImageMultisample),
        ROW(UniformBufferArrayDynamicIndexing, v10->shaderUniformBufferArrayDynamicIndexing),
        ROW(SampledImageArrayDynamicIndexing, v10->shaderSampledImageArrayDynamicIndexing),
        ROW(StorageBufferArrayDynamicIndexing, v10->shaderStorageBufferArrayDynamicIndexing),
        ROW(StorageImageArrayDynamicIndexing, v10->shaderStorageImageArrayDynamicIndexing),
        ROW(ClipDistance, v10->shaderClipDistance),
        ROW(CullDistance, v10->shaderCullDistance),
        ROW(ImageCubeArray, v10->imageCubeArray),
        ROW(SampledCubeArray, v10->imageCubeArray),
        ROW(SampleRateShading, v10->sampleRateShading),
        ROW(InterpolationFunction, v10->sampleRateShading),
        ROW(SparseResidency, v10->shaderResourceResidency),
        ROW(MinLod, v10->shaderResourceMinLod),
        ROW(MultiViewport, v10->multiViewport),
        ROW(DrawParameters, v11->shaderDrawParameters),
        ROW(MultiView, v11->multiview),
        ROW(VariablePointersStorageBuffer, v11->variablePointersStorageBuffer),
        ROW(VariablePointers, v11->variablePointers),
        ROW(StorageBuffer16BitAccess, v11->storageBuffer16BitAccess),
        ROW(UniformAndStorageBuffer16BitAccess, v11->uniformAndStorageBuffer16BitAccess),
        ROW(StoragePushConstant16, v11->storagePushConstant16),
        ROW(StorageInputOutput16, v11->storageInputOutput16),
        ROW(Int64Atomics, v12->shaderBufferInt64Atomics && v12->shaderSharedInt64Atomics),
        ROW(Float16, v12->shaderFloat16),
        ROW(Int8, v12->shaderInt8),
        ROW(StorageBuffer8BitAccess, v12->storageBuffer8BitAccess),
        ROW(UniformAndStorageBuffer8BitAccess, v12->uniformAndStorageBuffer8BitAccess),
        ROW(StoragePushConstant8, v12->storagePushConstant8),
        ROW(ShaderViewportIndex, v12->shaderOutputViewportIndex),
        ROW(ShaderLayer, v12->shaderOutputLayer),
        ROW(RuntimeDescriptorArray, v12->runtimeDescriptorArray),
        ROW(UniformTexelBufferArrayDynamicIndexing,
            v12->shaderUniformTexelBufferArrayDynamicIndexing),
        ROW(StorageTexelBufferArrayDynamicIndexing,
            v12->shaderStorageTexelBufferArrayDynamicIndexing),
        ROW(UniformBufferArrayNonUniformIndexing, v12->shaderUniformBufferArrayNonUniformIndexing),
        ROW(SampledImageArrayNonUniformIndexing, v12->shaderSampledImageArrayNonUniformIndexing),
        ROW(StorageBufferArrayNonUniformIndexing, v12->shaderStorageBufferArrayNonUniformIndexing),
        ROW(StorageImageArrayNonUniformIndexing, v12->shaderStorageImageArrayNonUniformIndexing),
        ROW(UniformTexelBufferArrayNonUniformIndexing,
            v12->shaderUniformTexelBufferArrayNonUniformIndexing),
        ROW(StorageTexelBufferArrayNonUniformIndexing,
            v12->shaderStorageTexelBufferArrayNonUniformIndexing),
        ROW(VulkanMemoryModel, v12->vulkanMemoryModel),
        ROW(VulkanMemoryModelDeviceScope, v12->vulkanMemoryModelDeviceScope),
        ROW(PhysicalStorageBufferAddresses, v12->bufferDeviceAddress),
        ROW(DemoteToHelperInvocation, v13->shaderDemoteToHelperInvocation),
        ROW(DotProductInputAll, v13->shaderIntegerDotProduct),
        ROW(DotProductInput4x8Bit, v13->shaderIntegerDotProduct),
        ROW(DotProductInput4x8BitPacked, v13->shaderIntegerDotProduct),
        ROW(DotProduct, v13->shaderIntegerDotProduct),
        ROW(GroupNonUniform, subgroups & VK_SUBGROUP_FEATURE_BASIC_BIT),
        ROW(GroupNonUniformVote, subgroups & VK_SUBGROUP_FEATURE_VOTE_BIT),
        ROW(GroupNonUniformArithmetic, subgroups & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT),
        ROW(GroupNonUniformBallot, subgroups & VK_SUBGROUP_FEATURE_BALLOT_BIT),
        ROW(GroupNonUniformShuffle, subgroups & VK_SUBGROUP_FEATURE_SHUFFLE_BIT),
        ROW(GroupNonUniformShuffleRelative, subgroups & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT),
        ROW(GroupNonUniformClustered, subgroups & VK_SUBGROUP_FEATURE_CLUSTERED_BIT),
        ROW(GroupNonUniformQuad, subgroups & VK_SUBGROUP_FEATURE_QUAD_BIT),
    };
    const Permission *row = find_permission(rows, COUNT_OF(rows), capability);
    return row && row->is_allowed;
}

// A capability of an extension needs only that extension, unless a further feature is for it.
static bool extension_allows(const Features *features, uint32_t capability) {
    const VkPhysicalDeviceShaderAtomicFloatFeaturesEXT *add =
        &features_of(features, "VK_EXT_shader_atomic_float")->atomic_float;
    const VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT *extremes =
        &features_of(features, "VK_EXT_shader_atomic_float2")->atomic_float2;
    const VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT *interlock =
        &features_of(features, "VK_EXT_fragment_shader_interlock")->interlock;
    const VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR *layout =
        &features_of(features, "VK_KHR_workgroup_memory_explicit_layout")->explicit_layout;
    const Permission rows[] = {
        ROW(AtomicFloat32AddEXT, add->shaderBufferFloat32AtomicAdd &&
                                     add->shaderSharedFloat32AtomicAdd &&
                                     add->shaderImageFloat32AtomicAdd),
        ROW(AtomicFloat64AddEXT,
            add->shaderBufferFloat64AtomicAdd && add->shaderSharedFloat64AtomicAdd),
        ROW(AtomicFloat16MinMaxEXT,
            extremes->shaderBufferFloat16AtomicMinMax && extremes->shaderSharedFloat16AtomicMinMax),
        ROW(AtomicFloat32MinMaxEXT, extremes->shaderBufferFloat32AtomicMinMax &&
                                        extremes->shaderSharedFloat32AtomicMinMax &&
                                        extremes->shaderImageFloat32AtomicMinMax),
        ROW(AtomicFloat64MinMaxEXT,
            extremes->shaderBufferFloat64AtomicMinMax && extremes->shaderSharedFloat64AtomicMinMax),
        ROW(FragmentShaderPixelInterlockEXT, interlock->fragmentShaderPixelInterlock),
        ROW(FragmentShaderShadingRateInterlockEXT, interlock->fragmentShaderShadingRateInterlock),
        ROW(WorkgroupMemoryExplicitLayout8BitAccessKHR,
            layout->workgroupMemoryExplicitLayout8BitAccess),
        ROW(WorkgroupMemoryExplicitLayout16BitAccessKHR,
            layout->workgroupMemoryExplicitLayout16BitAccess),
        ROW(ComputeDerivativeGroupLinearNV,
            features_of(features, "VK_KHR_compute_shader_derivatives")
                ->derivatives.computeDerivativeGroupLinear),
    };
#undef ROW
    const Permission *row = find_permission(rows, COUNT_OF(rows), capability);
    if (row)
        return row->is_allowed;
    const GrammarEntry *entry = grammar_enumerant(KIND_Capability, capability);
    for (size_t i = 0; entry && i < entry->extension_count; i++)
        if (has_extension_for(features, entry->extensions[i]))
            return true;
    return false;
}

bool features_allow_capability(const Features *features, uint32_t capability) {
    return core_allows(features, capability) || extension_allows(features, capability);
}
