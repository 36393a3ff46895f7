// SPIRV-LLVM-Translator, from LLVM IR to SPIR-V.
#include "harness/target.h"
#include "harness/exec/shim_entry.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shared/translator.h"

static const char BITCODE_FILE[] = "assembled.bc";

static bool open_writer(const ToolLibrary *library, Error *error) {
    return shim_entry_open(library, "llvm_to_spirv_run", error);
}

static bool reads_only_bitcode(const Build *build) {
    enum { FIRST_TO_READ_TEXT = 22 };
    unsigned release = translator_release(build->library);
    return release != 0 && release < FIRST_TO_READ_TEXT;
}

static bool stock_pair(const Build *build, const Outcome *outcome, const char *input,
                       const char *output, CommandPair *pair) {
    TextList *translate = &pair->first;
    bool installed = true;
    if (reads_only_bitcode(build) && !text_ends_with(input, ".bc")) {
        installed = command_start(&pair->first, build, "llvm-as", "");
        command_add_files(&pair->first, input, BITCODE_FILE);
        if (outcome->verdict == VERDICT_GATED)
            return installed;
        translate = &pair->second;
        input = BITCODE_FILE;
    }
    installed &= command_start(translate, build, "llvm-spirv", "--spirv-ext=+all");
    command_add_files(translate, input, output);
    return installed;
}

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
    .seed_folders = {"llvm/kernel", "llvm/typed", "llvm/opaque"},
    .stock_pair = stock_pair,
    .open = open_writer,
    .run = shim_entry_run,
};
