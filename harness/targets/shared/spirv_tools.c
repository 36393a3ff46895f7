#include "harness/targets/shared/spirv_tools.h"

#include "base/memory.h"
#include "harness/options/flags.h"

#include <string.h>

static struct {
    bool (*parse_environment)(const char *, spv_target_env *);
    spv_context (*create_context)(spv_target_env);
    void (*destroy_diagnostic)(spv_diagnostic);
    spv_context contexts[64];
    char release[BUILD_VERSION_MAX];
} api;

bool spirv_tools_open(const ToolLibrary *library, Error *error) {
    const char *(*version)(void);
    // conda-forge's builds leave out the "v". A library that does not say is taken to be new.
    if (tool_bind(library, "spvSoftwareVersionString", &version, error)) {
        const char *number = version() + (version()[0] == 'v');
        TEXT_FORMAT(api.release, "%.*s", (int)strspn(number, "0123456789."), number);
    }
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

const char *spirv_tools_release(void) {
    return api.release;
}

bool spirv_tools_command(const Build *build, const OptionTable *table, const Settings *settings,
                         TextList *command) {
    bool installed = command_start(command, build, table->programs[0].name, "");
    flags_spell(table, settings, command);
    return installed;
}
