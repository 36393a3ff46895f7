#include "base/memory.h"
#include "harness/coverage/function_spans.h"
#include "harness/targets/mlir_to_llvm/mlir_to_llvm.h"
#include "harness/targets/shared/debian_builds.h"

static size_t select_functions(LibraryFunction *functions, size_t count) {
    static const FunctionSpan spans[] = {
        {"_ZN4mlir30registerLLVMDialectTranslation", "_ZN4mlir25registerNVVMDialectImport"},
        {"_ZN4mlir4LLVM6detail16DebugTranslationC", "_ZN4mlir27registerToLLVMIRTranslation"},
        MLIR_CONVERSION_SPAN,
        MLIR_SERIALIZATION_SPAN,
        // The dialect's folders, and its passes.
        {"_ZN4mlir5spirv13AccessChainOp27getCanonicalization", "_ZN4mlir5spirv39populateSPIRVGL"},
        {"_ZN4mlir18SPIRVTypeConverterC", "_ZN4mlir17VulkanLayoutUtils"},
        // The conversions to it. Each ends where the next that is linked starts.
        {"_ZN4mlir29createConvertArithToSPIRVPass", "_ZN4mlir32createConvertArmNeon2dToIntrPass"},
        {"_ZN4mlir30populateComplexToSPIRVPatterns", "_ZN4mlir34createConvertComplexToStandard"},
        {"_ZN4mlir2cf34populateControlFlowToSPIRVPatterns", "_ZN4mlir20createConvertToEmitC"},
        {"_ZN4mlir27populateFuncToSPIRVPatterns", "_ZN4mlir29createGpuToLLVMConversionPass"},
        {"_ZN4mlir26populateGPUToSPIRVPatterns", "_ZN4mlir5index37populateIndexToLLVMConversion"},
        {"_ZN4mlir5index28populateIndexToSPIRVPatterns", "_ZN4mlir33createConvertLinalgToStandard"},
        {"_ZN4mlir27populateMathToSPIRVPatterns", "_ZN4mlir23createConvertMathToXeVM"},
        {"_ZN4mlir5spirv34mapMemorySpaceToVulkanStorageClass", "_ZN4mlir27createConvertShardToMPI"},
        {"_ZN4mlir26populateSCFToSPIRVPatterns", "_ZN4mlir33createConvertShapeConstraintsPass"},
        {"_ZN4mlir29populateTensorToSPIRVPatterns", "_ZN4mlir4tosa"},
        {"_ZN4mlir29createUBToSPIRVConversionPass", "_ZN4mlir24createConvertVectorToAMX"},
        {"_ZN4mlir29populateVectorToSPIRVPatterns", "_ZN4mlir26createConvertVectorToXeGPU"},
    };
    return function_spans_select(spans, COUNT_OF(spans), functions, count);
}

extern const Profile mlir_to_llvm_profile;

const Target target_mlir_to_llvm = {
    .name = "mlir-to-llvm",
    .summary =
        "MLIR: the llvm dialect to LLVM IR, and the passes to, on and from the spirv dialect",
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
    .producers =
        {{&target_mlir_deserializer, PRODUCER_SAME_BUILD, {"spirv"}, .percent = 10, .cost = 2}},
    .seed_folders = {"mlir"},
    .select_functions = select_functions,
    .options = &MLIR_OPTIONS,
    .settings_percent = 15,
    .stock_pair = mlir_to_llvm_stock_pair,
    .open = mlir_to_llvm_open,
    .run = mlir_to_llvm_run,
};
