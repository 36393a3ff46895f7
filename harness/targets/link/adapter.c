#include "harness/targets/link/link.h"
#include "harness/targets/link/shim.h"
#include "spirv/bundle.h"

static __typeof__(shim_link) *link_modules;

bool link_open(const ToolLibrary *library, Error *error) {
    return spirv_tools_open(library, error) &&
           tool_bind(library, "shim_link", &link_modules, error);
}

void link_run(const ToolRequest *request, ToolReply *reply) {
    FlagList flags;
    spv_target_env environment;
    if (!flags_read_for_run(&LINK_OPTIONS, spirv_tools_release(), request, &flags, reply) ||
        !spirv_tools_environment(request->settings->environment, &environment, reply))
        return;
    Bundle bundle = bundle_split(request->input);
    Bytes modules[BUNDLE_MAX + 1] = {bundle.modules[0]};
    size_t count = flags_find(&flags, TWICE) ? 1 : 0;
    for (size_t i = 0; i < bundle.count; i++)
        modules[count++] = bundle.modules[i];
    LinkerJob job = {
        .environment = environment,
        .modules = modules,
        .module_count = count,
        .create_library = flags_find(&flags, CREATE_LIBRARY),
        .verify_ids = flags_find(&flags, VERIFY_IDS),
        .allow_partial_linkage = flags_find(&flags, ALLOW_PARTIAL_LINKAGE),
        .use_highest_version = flags_find(&flags, USE_HIGHEST_VERSION),
        .allow_pointer_mismatch = flags_find(&flags, ALLOW_POINTER_MISMATCH),
        .has_variant_capabilities = flags_find(&flags, VARIANT_CAPABILITIES),
    };
    link_modules(&job, reply);
}
