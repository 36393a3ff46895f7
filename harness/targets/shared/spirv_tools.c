#include "harness/targets/shared/spirv_tools.h"

#include "base/memory.h"

#include <string.h>

static struct {
    bool (*parse_environment)(const char *, spv_target_env *);
    spv_context (*create_context)(spv_target_env);
    void (*destroy_diagnostic)(spv_diagnostic);
    spv_context contexts[64];
} api;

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
