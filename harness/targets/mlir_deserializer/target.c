// MLIR's deserializer alone, as a producer of the spirv dialect.
#include "harness/target.h"
#include "harness/exec/shim_entry.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shim_parts/mlir_tools.h"

static MlirDeserialize *deserialize;

static bool open_deserializer(const ToolLibrary *library, Error *error) {
    return shim_fits_llvm(library, error) &&
           tool_bind(library, "mlir_deserialize", &deserialize, error);
}

static void run(const ToolRequest *request, ToolReply *reply) {
    deserialize(request, reply);
}

const Target target_mlir_deserializer = {
    .name = "mlir-deserializer",
    .summary = "turns SPIR-V into the spirv dialect",
    .internal = true,
    .family = "mlir",
    .system_builds = DEBIAN_LLVM,
    .libraries = {MLIR_LIBRARY},
    .shim = MLIR_SHIM,
    .install_hint = MLIR_INSTALL_HINT,
    .language = LANGUAGE_SPIRV,
    .cares = CARES_VALID_ONLY,
    .helpers = {NEWEST_VALIDATOR},
    .open = open_deserializer,
    .run = run,
};
