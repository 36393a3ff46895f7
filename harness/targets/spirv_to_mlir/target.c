// MLIR's SPIR-V deserializer. Its result is verified, serialized again, and lowered.
#include "base/memory.h"
#include "harness/coverage/function_spans.h"
#include "harness/exec/shim_entry.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shim_parts/mlir_tools.h"

static size_t select_functions(LibraryFunction *functions, size_t count) {
    static const FunctionSpan spans[] = {
        {"_ZN4mlir5spirv12Deserializer8getValue", "_ZN4mlir28registerFromSPIRVTranslation"},
        MLIR_CONVERSION_SPAN,
    };
    return function_spans_select(spans, COUNT_OF(spans), functions, count);
}

static bool stock_pair(const Build *build, const Settings *settings, const Outcome *outcome, const char *input,
                       const char *output, CommandPair *pair) {
    (void)settings;
    static const char text[] = "deserialized.mlir";
    bool installed = command_start(&pair->first, build, "mlir-translate", "--deserialize-spirv");
    command_add_files(&pair->first, input, text);
    if (text_equal(outcome->stage, MLIR_STAGE_DESERIALIZE))
        return installed;
    if (text_equal(outcome->stage, MLIR_STAGE_CONVERT) && outcome->verdict != VERDICT_ACCEPTED) {
        installed &= command_start(&pair->second, build, "mlir-opt", MLIR_CONVERT_FLAG);
        output = "converted.mlir";
    } else {
        command_start(&pair->second, build, "mlir-translate",
                      "--no-implicit-module --serialize-spirv");
    }
    command_add_files(&pair->second, text, output);
    return installed;
}

static bool open_deserializer(const ToolLibrary *library, Error *error) {
    return shim_fits_llvm(library, error) && shim_entry_open(library, "spirv_to_mlir_run", error);
}

extern const Profile spirv_to_mlir_profile;

const Target target_spirv_to_mlir = {
    .name = "spirv-to-mlir",
    .summary = "MLIR: SPIR-V to the spirv dialect, back to SPIR-V, and on to the llvm dialect",
    .family = "mlir",
    .system_builds = DEBIAN_LLVM,
    .libraries = {MLIR_LIBRARY},
    .entry_symbol = "_ZN4mlir28registerFromSPIRVTranslationEv",
    .shim = MLIR_SHIM,
    .install_hint = MLIR_INSTALL_HINT,
    .language = LANGUAGE_SPIRV,
    .output_extension = ".spv",
    .cares = CARES_VALID_FIRST,
    .profile = &spirv_to_mlir_profile,
    .helpers = {NEWEST_VALIDATOR},
    .mix = {.preserving_percent = 70},
    .seed_folders = {"spirv"},
    .select_functions = select_functions,
    .stock_pair = stock_pair,
    .open = open_deserializer,
    .run = shim_entry_run,
};
