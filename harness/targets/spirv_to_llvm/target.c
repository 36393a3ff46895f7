#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/spirv_to_llvm/spirv_to_llvm.h"

extern const Profile spirv_to_llvm_profile;

const Target target_spirv_to_llvm = {
    .name = "spirv-to-llvm",
    .summary = "SPIRV-LLVM-Translator, SPIR-V to LLVM IR",
    .family = "translator",
    .system_builds = DEBIAN_TRANSLATORS,
    .libraries = {"libLLVMSPIRVLib.so.%v*", "libLLVMSPIRVLib.so"},
    .entry_symbol = "_ZN4llvm9readSpirvERNS_11LLVMContextERSiRPNS_6ModuleERNSt7__cxx1112basic_"
                    "stringIcSt11char_traitsIcESaIcEEE",
    .shim = "shim-read-spirv.so",
    .library_precedence = 6,
    .install_hint = "apt install llvm-spirv-15 llvm-15, or scripts/setup with micromamba on PATH",
    .language = LANGUAGE_SPIRV,
    .output_extension = ".bc",
    .cares = CARES_VALID_FIRST,
    .profile = &spirv_to_llvm_profile,
    .helpers = {NEWEST_VALIDATOR, {ROLE_SPIRV_WRITER, &target_llvm_to_spirv, HELPER_SAME_BUILD}},
    .mix = {.flavour = FLAVOUR_KERNEL, .preserving_percent = 55, .newest_spirv_minor = 4},
    .producers =
        {{&target_llvm_to_spirv, PRODUCER_SAME_BUILD, KERNEL_IR_SEEDS, .percent = 300, .cost = 4,
          .is_unchecked = true},
         {&target_llc, PRODUCER_NEWEST, {"llvm/kernel", "llvm/opaque"}, .percent = 20, .cost = 8}},
    .seed_folders = {"spirv/kernel"},
    .quick_limit_ms = 25,
    .options = &READER_OPTIONS,
    .settings_percent = 10,
    .stock_command = spirv_to_llvm_stock_command,
    .open = spirv_to_llvm_open,
    .run = spirv_to_llvm_run,
};
