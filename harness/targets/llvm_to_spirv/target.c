#include "harness/targets/llvm_to_spirv/llvm_to_spirv.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shared/module_doubts.h"

extern const Profile llvm_to_spirv_profile;

const Target target_llvm_to_spirv = {
    .name = "llvm-to-spirv",
    .summary = "SPIRV-LLVM-Translator: LLVM IR to SPIR-V",
    .family = "translator",
    .system_builds = DEBIAN_TRANSLATORS,
    .libraries = {"libLLVMSPIRVLib.so.%v*", "libLLVMSPIRVLib.so"},
    .entry_symbol = "_ZN4llvm10writeSpirvEPNS_6ModuleERSoRNSt7__cxx1112basic_stringIcSt11char_"
                    "traitsIcESaIcEEE",
    .shim = "shim-llvm-to-spirv.so",
    .install_hint = "apt install llvm-spirv-15 llvm-15, or scripts/setup with micromamba on PATH",
    .language = LANGUAGE_LLVM,
    .is_usual_reader = true,
    .output_extension = ".spv",
    .cares = CARES_VALID_ONLY,
    .profile = &llvm_to_spirv_profile,
    .helpers = {NEWEST_VALIDATOR},
    .mutator_service = &target_llvm_mutator,
    .mix = {.preserving_percent = 90},
    .producers = {{&target_spirv_to_llvm,
                   PRODUCER_SAME_BUILD,
                   {"spirv/kernel"},
                   .percent = 15,
                   .cost = 1,
                   .suits = module_has_no_decoration_group}},
    .seed_folders = KERNEL_IR_SEEDS,
    .options = &WRITER_OPTIONS,
    .settings_percent = 12,
    .stock_pair = llvm_to_spirv_stock_pair,
    .open = llvm_to_spirv_open,
    .run = llvm_to_spirv_run,
};
