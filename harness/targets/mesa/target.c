#include "harness/target.h"
#include "harness/targets/mesa/mesa.h"
#include "harness/targets/mesa/shim.h"
#include "harness/targets/shared/debian_builds.h"
#include "oracles/wrong_code/driver.h"

static MesaRun *run_in_shim;

static bool open_driver(const ToolLibrary *library, Error *error) {
    MesaOpen *open_in_shim;
    return tool_bind(library, "mesa_shim_open", &open_in_shim, error) &&
           tool_bind(library, "mesa_shim_run", &run_in_shim, error) && open_in_shim(library, error);
}

static void run(const ToolRequest *request, ToolReply *reply) {
    run_in_shim(request, reply);
}

const Target target_mesa = {
    .name = "mesa",
    .summary = "Mesa's lavapipe: compiles Vulkan shaders, and runs compute shaders",
    .must_be_named = true,
    .family = "mesa",
    .system_builds = {DEBIAN_BUILD("22.3")},
    .libraries = {"libvulkan_lvp.so"},
    .entry_symbol = "vk_icdGetInstanceProcAddr",
    .library_precedence = 9,
    .shim = "shim-mesa.so",
    .install_hint = "apt install mesa-vulkan-drivers libvulkan-dev, then build again",
    .language = LANGUAGE_SPIRV,
    .environment = DRIVER_ENVIRONMENT,
    .cares = CARES_VALID_ONLY,
    .profile = &mesa_profile,
    .helpers = {NEWEST_VALIDATOR, {ROLE_EXECUTOR, &target_mesa, HELPER_SAME_BUILD}},
    .mix = {.flavour = FLAVOUR_SHADER, .preserving_percent = 95},
    .seed_folders = {"spirv/shader"},
    .quick_limit_ms = 1000,
    .select_functions = mesa_select_functions,
    .open = open_driver,
    .run = run,
};
