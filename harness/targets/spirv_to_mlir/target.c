#include "base/memory.h"
#include "harness/coverage/function_spans.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/spirv_to_mlir/spirv_to_mlir.h"

static size_t select_functions(LibraryFunction *functions, size_t count) {
    static const FunctionSpan spans[] = {
        MLIR_SERIALIZATION_SPAN,
        MLIR_CONVERSION_SPAN,
    };
    return function_spans_select(spans, COUNT_OF(spans), functions, count);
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
    .helpers = {NEWEST_VALIDATOR, LAVAPIPE_IF_INSTALLED},
    .mix = {.preserving_percent = 60, .favoured = {"word-sweep", 500}},
    .producers = {{&target_mlir_to_llvm,
                   PRODUCER_SAME_BUILD,
                   {"mlir/spirv"},
                   "--" MLIR_STAGE_SERIALIZE,
                   .percent = 200,
                   .cost = 2},
                  {&target_llvm_to_spirv, PRODUCER_NEWEST, KERNEL_IR_SEEDS, .percent = 3,
                   .cost = 5},
                  {&target_llc, PRODUCER_NEWEST, BACKEND_IR_SEEDS, .percent = 3, .cost = 8}},
    .seed_folders = {"spirv"},
    .select_functions = select_functions,
    .options = &DESERIALIZER_OPTIONS,
    .settings_percent = 3,
    .stock_pair = spirv_to_mlir_stock_pair,
    .open = spirv_to_mlir_open,
    .run = spirv_to_mlir_run,
};
