// MLIR on the way to LLVM IR: the llvm dialect's translation, and the spirv dialect's lowering.
#include "base/memory.h"
#include "harness/coverage/function_spans.h"
#include "harness/exec/shim_entry.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shim_parts/mlir_tools.h"

static size_t select_functions(LibraryFunction *functions, size_t count) {
    static const FunctionSpan spans[] = {
        {"_ZN4mlir30registerLLVMDialectTranslation", "_ZN4mlir25registerNVVMDialectImport"},
        {"_ZN4mlir4LLVM6detail16DebugTranslationC", "_ZN4mlir27registerToLLVMIRTranslation"},
        MLIR_CONVERSION_SPAN,
    };
    return function_spans_select(spans, COUNT_OF(spans), functions, count);
}

static bool knows_flag(const char *flag) {
    return text_equal(flag, MLIR_CONVERT_FLAG);
}

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    bool installed = settings_has_flag(settings, MLIR_CONVERT_FLAG)
                         ? command_start(command, build, "mlir-opt", MLIR_CONVERT_FLAG)
                         : command_start(command, build, "mlir-translate", "--mlir-to-llvmir");
    command_add_files(command, input, output);
    return installed;
}

static bool open_translation(const ToolLibrary *library, Error *error) {
    return shim_fits_llvm(library, error) && shim_entry_open(library, "mlir_to_llvm_run", error);
}

extern const Profile mlir_to_llvm_profile;

const Target target_mlir_to_llvm = {
    .name = "mlir-to-llvm",
    .summary = "MLIR: the llvm dialect to LLVM IR, and the spirv dialect to the llvm dialect",
    .family = "mlir",
    .system_builds = DEBIAN_LLVM,
    .libraries = {MLIR_LIBRARY},
    .entry_symbol = "_ZN4mlir27registerToLLVMIRTranslationEv",
    .shim = MLIR_SHIM,
    .library_precedence = 8,
    .install_hint = MLIR_INSTALL_HINT,
    .language = LANGUAGE_MLIR,
    .is_usual_reader = true,
    .output_extension = ".ll",
    .cares = CARES_VALID_ONLY,
    .profile = &mlir_to_llvm_profile,
    .mutator_service = &target_mlir_mutator,
    .mix = {.preserving_percent = 90},
    .seed_folders = {"mlir"},
    .select_functions = select_functions,
    .knows_flag = knows_flag,
    .stock_command = stock_command,
    .open = open_translation,
    .run = shim_entry_run,
};
