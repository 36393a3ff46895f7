#include "harness/targets/shared/spirv_tools.h"

#include "base/memory.h"

#include <string.h>

// clang-format off
const char *const SPIRV_ENVIRONMENTS[] = {
    "spv1.0", "spv1.1", "spv1.2", "spv1.3", "spv1.4", "spv1.5", "spv1.6",
    "vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3", "vulkan1.4",
    "opencl1.2", "opencl2.0", "opencl2.1", "opencl2.2",
    "opencl1.2embedded", "opencl2.0embedded", "opencl2.1embedded", "opencl2.2embedded",
    "opengl4.0", "opengl4.1", "opengl4.2", "opengl4.3", "opengl4.5",
    NULL};
// clang-format on

static struct {
    bool (*parse_environment)(const char *, spv_target_env *);
    spv_context (*create_context)(spv_target_env);
    void (*destroy_diagnostic)(spv_diagnostic);
    spv_context contexts[64];
} api;

bool spirv_environment_is_known(const char *name) {
    for (size_t i = 0; SPIRV_ENVIRONMENTS[i]; i++)
        if (text_equal(SPIRV_ENVIRONMENTS[i], name))
            return true;
    return false;
}

bool spirv_tools_open(const ToolLibrary *library, Error *error) {
    return tool_bind(library, "spvParseTargetEnv", &api.parse_environment, error) &&
           tool_bind(library, "spvContextCreate", &api.create_context, error) &&
           tool_bind(library, "spvDiagnosticDestroy", &api.destroy_diagnostic, error);
}

bool spirv_tools_environment(const char *name, spv_target_env *environment, ToolReply *reply) {
    if (api.parse_environment(*name ? name : "spv1.6", environment) &&
        (size_t)*environment < COUNT_OF(api.contexts))
        return true;
    tool_conclude(reply, VERDICT_UNSUPPORTED, "this build does not know the target environment");
    return false;
}

spv_context spirv_tools_context(const char *name, ToolReply *reply) {
    spv_target_env environment;
    if (!spirv_tools_environment(name, &environment, reply))
        return NULL;
    if (!api.contexts[environment])
        api.contexts[environment] = api.create_context(environment);
    return api.contexts[environment];
}

void spirv_tools_conclude(ToolReply *reply, spv_result_t result, spv_diagnostic diagnostic) {
    if (result != SPV_SUCCESS) {
        tool_conclude(reply, VERDICT_REJECTED, diagnostic ? diagnostic->error : "");
        reply->position = diagnostic ? (uint32_t)diagnostic->position.index : 0;
    }
    api.destroy_diagnostic(diagnostic);
}

bool spirv_tools_command(const Build *build, const char *program, const Settings *settings,
                         bool split_values, TextList *command) {
    char path[PATH_MAX];
    bool installed = build_program(build, program, path);
    text_list_add(command, path);
    if (settings->environment[0]) {
        text_list_add(command, "--target-env");
        text_list_add(command, settings->environment);
    }
    text_list_split(command, settings->flags, split_values ? " =" : " ");
    return installed;
}
