// MLIR's SPIR-V deserializer. Its result is verified, serialized again, and lowered.
#include "base/memory.h"
#include "harness/function_spans.h"
#include "harness/shim_entry.h"
#include "harness/shims/mlir_tools.h"
#include "harness/command_chain.h"

static size_t select_functions(LibraryFunction *functions, size_t count) {
    static const FunctionSpan spans[] = {
        {"_ZN4mlir5spirv12Deserializer8getValue", "_ZN4mlir28registerFromSPIRVTranslation"},
        MLIR_CONVERSION_SPAN,
    };
    return function_spans_select(spans, COUNT_OF(spans), functions, count);
}

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    (void)settings;
    static const ChainStep steps[] = {
        {"mlir-translate", "--deserialize-spirv \"$in\" -o \"$out.mlir\""},
        {"mlir-translate", "--no-implicit-module --serialize-spirv \"$out.mlir\" -o \"$out\""},
        {"mlir-opt", MLIR_CONVERT_FLAG " \"$out.mlir\" -o /dev/null"},
    };
    return command_chain(build, steps, COUNT_OF(steps), input, output, command);
}

static bool open_deserializer(const ToolLibrary *library, Error *error) {
    return shim_entry_open(library, "spirv_to_mlir_run", error);
}

const Target target_spirv_to_mlir = {
    .name = "spirv-to-mlir",
    .summary = "MLIR: SPIR-V to the spirv dialect, back to SPIR-V, and on to the llvm dialect",
    .family = "mlir",
    .libraries = {MLIR_LIBRARY},
    .shim = MLIR_SHIM,
    .install_hint = MLIR_INSTALL_HINT,
    .language = LANGUAGE_SPIRV,
    .output_extension = ".spv",
    .cares = CARES_VALID_FIRST,
    .mix = {.preserving_percent = 70},
    .seed_folders = {"spirv"},
    .select_functions = select_functions,
    .stock_command = stock_command,
    .open = open_deserializer,
    .run = shim_entry_run,
};
