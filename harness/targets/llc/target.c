#include "harness/coverage/function_spans.h"
#include "harness/targets/llc/llc.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shared/module_doubts.h"

static size_t select_functions(LibraryFunction *functions, size_t count) {
    static const FunctionSpan backend = {"LLVMInitializeSPIRVAsmPrinter",
                                         "LLVMInitializeSPIRVTargetInfo"};
    return function_spans_select(&backend, 1, functions, count);
}

// Older translators write images, events and pipes as typed pointers, whose meaning LLVM now drops.
static bool suits_backend(const Observation *observation) {
    FOR_EACH_INSTRUCTION (instruction, observation->module) {
        uint32_t opcode = instruction->opcode;
        if (opcode == SpvOpTypeImage || opcode == SpvOpTypeSampler ||
            (opcode >= SpvOpTypeEvent && opcode <= SpvOpTypePipe) ||
            opcode == SpvOpTypePipeStorage || opcode == SpvOpTypeNamedBarrier)
            return false;
    }
    return module_has_no_decoration_group(observation);
}

extern const Profile llc_profile;

const Target target_llc = {
    .name = "llc",
    .summary = "LLVM's SPIR-V backend: LLVM IR to SPIR-V",
    .family = "llvm",
    .system_builds = DEBIAN_LLVM,
    .libraries = {"libLLVM.so.22*"},
    .entry_symbol = "LLVMInitializeSPIRVTarget",
    .shim = "shim-llc.so",
    .library_precedence = 7,
    .install_hint = "apt install llvm-22 llvm-22-dev, then build again",
    .language = LANGUAGE_LLVM,
    .output_extension = ".spv",
    .cares = CARES_VALID_ONLY,
    .profile = &llc_profile,
    .helpers = {NEWEST_VALIDATOR},
    .mutator_service = &target_llvm_mutator,
    .mix = {.preserving_percent = 90},
    .producers = {{&target_spirv_to_llvm,
                   PRODUCER_NOT_NEWER,
                   {"spirv/kernel"},
                   .percent = 15,
                   .cost = 1,
                   .suits = suits_backend},
                  {&target_mlir_to_llvm,
                   PRODUCER_NOT_NEWER,
                   {"mlir/llvm"},
                   "--mlir-to-llvmir",
                   .percent = 4,
                   .cost = 1}},
    .seed_folders = BACKEND_IR_SEEDS,
    .select_functions = select_functions,
    .options = &LLC_OPTIONS,
    .triple = llc_triple_kind,
    .settings_percent = 12,
    .stock_command = llc_stock_command,
    .open = llc_open,
    .run = llc_run,
};
