// SPIRV-LLVM-Translator, from LLVM IR to SPIR-V.
#include "harness/target.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shared/translator.h"

#include <stdlib.h>
#include <string.h>

static const char BITCODE_FILE[] = "assembled.bc";

static void (*write_spirv)(const TranslatorRequest *request, ToolReply *reply);

static bool open_writer(const ToolLibrary *library, Error *error) {
    return translator_open(library, error) &&
           tool_bind(library, "shim_write_spirv", &write_spirv, error);
}

static void run(const ToolRequest *request, ToolReply *reply) {
    TranslatorRun prepared;
    if (translator_prepare(&WRITER_OPTIONS, request, &prepared, reply))
        write_spirv(&prepared.request, reply);
}

// A user's build has no version, but the name of its library ends in the release.
static bool reads_only_bitcode(const Build *build) {
    enum { FIRST_TO_READ_TEXT = 22 };
    static const char mark[] = ".so.";
    Path real;
    const char *suffix =
        realpath(build->library, real.text) ? strstr(path_name(real.text), mark) : NULL;
    return suffix && strtoul(suffix + strlen(mark), NULL, 10) < FIRST_TO_READ_TEXT;
}

static bool stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                       const char *input, const char *output, CommandPair *pair) {
    TextList *translate = &pair->first;
    bool installed = true;
    if (reads_only_bitcode(build) && !text_ends_with(input, ".bc")) {
        installed = command_start(&pair->first, build, "llvm-as", "");
        FlagList flags;
        flags_read(&WRITER_OPTIONS, settings, &flags);
        const Flag *opaque = flags_find(&flags, OPAQUE_POINTERS_OPTION);
        if (opaque)
            flag_spell(opaque, &pair->first);
        command_add_files(&pair->first, input, BITCODE_FILE);
        if (outcome->verdict == VERDICT_GATED)
            return installed;
        translate = &pair->second;
        input = BITCODE_FILE;
    }
    installed &= command_start(translate, build, "llvm-spirv", "");
    translator_spell(&WRITER_OPTIONS, settings, translate);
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
    .options = &WRITER_OPTIONS,
    .settings_percent = 12,
    .stock_pair = stock_pair,
    .open = open_writer,
    .run = run,
};
