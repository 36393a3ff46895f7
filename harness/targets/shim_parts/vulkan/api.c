#include "harness/targets/shim_parts/vulkan/api.h"

#include <stdlib.h>
#include <string.h>

VulkanApi vk;
static ToolReply *current_reply;

static _Noreturn void refuse(const char *message) {
    tool_conclude(current_reply, VERDICT_REJECTED, message);
    exit(1);
}

void vulkan_start_run(ToolReply *reply) {
    current_reply = reply;
}

void vulkan_check(VkResult result, const char *function) {
    char message[TOOL_MESSAGE_MAX];
    if (result == VK_SUCCESS)
        return;
    TEXT_FORMAT(message, "%s fails with the result %d", function, result);
    refuse(message);
}

// Mesa writes a heading, the place in its own source, the cause, and the offset in the module.
// Older releases go on without a shader and crash, whatever the cause, so the run ends here.
static VkBool32 on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                           VkDebugUtilsMessageTypeFlagsEXT types,
                           const VkDebugUtilsMessengerCallbackDataEXT *details, void *context) {
    (void)severity, (void)types, (void)context;
    const char *line = strstr(details->pMessage, "SPIR-V parsing FAILED");
    if (!line)
        return VK_FALSE;
    do {
        line = text_next_line(line);
        line += strspn(line, " ");
    } while (text_starts_with(line, "In file "));
    refuse(text_first_line(line).text);
}

static bool create_instance(const ToolLibrary *library, VkInstance *instance, Error *error) {
    static const char *const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    PFN_vkGetInstanceProcAddr find;
    if (!tool_bind(library, "vk_icdGetInstanceProcAddr", &find, error))
        return false;
    VkApplicationInfo application = {STRUCTURE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {STRUCTURE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application,
                                 .enabledExtensionCount = 1, .ppEnabledExtensionNames = &extension};
    VkResult result = ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(&info, NULL, instance);
    if (result != VK_SUCCESS)
        return fail(error, "%s: vkCreateInstance fails with the result %d", library->path, result);
    const char *missing = NULL;
#define BIND(name)                                                                                 \
    vk.name = (PFN_vk##name)find(*instance, "vk" #name);                                           \
    missing = vk.name ? missing : "vk" #name;
    VULKAN_FUNCTIONS(BIND)
#undef BIND
    return !missing || fail(error, "%s: has no function %s", library->path, missing);
}

bool vulkan_open(const ToolLibrary *library, VkPhysicalDevice *physical, Error *error) {
    VkInstance instance;
    if (!create_instance(library, &instance, error))
        return false;
    VkDebugUtilsMessengerCreateInfoEXT info = {
        STRUCTURE(DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT),
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message};
    VkDebugUtilsMessengerEXT messenger;
    uint32_t count = 1;
    return (vk.CreateDebugUtilsMessengerEXT(instance, &info, NULL, &messenger) == VK_SUCCESS &&
            vk.EnumeratePhysicalDevices(instance, &count, physical) >= VK_SUCCESS && count > 0) ||
           fail(error, "%s: the driver offers no device", library->path);
}
