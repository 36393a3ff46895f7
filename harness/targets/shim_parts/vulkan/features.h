// What the device can do, and which of SPIR-V's capabilities and extensions that allows.
#pragma once

#include "harness/targets/shim_parts/vulkan/api.h"

enum { DEVICE_EXTENSIONS_MAX = 48 };

// The features of one extension. The first says whether the extension is of any use.
typedef union {
    struct {
        VkStructureType type;
        void *next;
        VkBool32 first;
    } any;
    VkPhysicalDeviceComputeShaderDerivativesFeaturesNV derivatives;
    VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomic_float2;
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomic_float;
    VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR explicit_layout;
} ExtensionFeatures;

// The structures point at each other, so it must not be moved.
typedef struct {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features core11;
    VkPhysicalDeviceVulkan12Features core12;
    VkPhysicalDeviceVulkan13Features core13;
    ExtensionFeatures of_extensions[DEVICE_EXTENSIONS_MAX];
    VkPhysicalDeviceProperties2 properties;
    VkPhysicalDeviceVulkan11Properties properties11;
    VkPhysicalDeviceVulkan12Properties properties12;
    const char *extensions[DEVICE_EXTENSIONS_MAX];
    uint32_t extension_count;
} Features;

// Leaves the features and the extensions as the device is to be created with them. Fails if the
// driver lacks what every run needs.
bool features_read(VkPhysicalDevice physical, Features *features, Error *error);
// All false if the device lacks the extension.
const ExtensionFeatures *features_of(const Features *features, const char *vulkan_extension);

bool features_allow_extension(const Features *features, const char *spirv_extension);
bool features_allow_capability(const Features *features, uint32_t capability);
