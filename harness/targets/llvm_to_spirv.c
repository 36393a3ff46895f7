// SPIRV-LLVM-Translator, from LLVM IR to SPIR-V.
#include "base/memory.h"
#include "harness/shim_entry.h"
#include "harness/command_chain.h"
#include "harness/target.h"

static bool open_writer(const ToolLibrary *library, Error *error) {
    return shim_entry_open(library, "llvm_to_spirv_run", error);
}

// llvm-spirv reads only bitcode.
static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    (void)settings;
    static const ChainStep steps[] = {
        {"llvm-as", "\"$in\" -o \"$out.bc\""},
        {"llvm-spirv", "--spirv-ext=+all \"$out.bc\" -o \"$out\""},
    };
    if (!text_ends_with(input, ".bc"))
        return command_chain(build, steps, COUNT_OF(steps), input, output, command);
    char program[PATH_MAX];
    bool installed = build_program(build, "llvm-spirv", program);
    const char *const words[] = {program, "--spirv-ext=+all", input, "-o", output};
    for (size_t index = 0; index < COUNT_OF(words); index++)
        text_list_add(command, words[index]);
    return installed;
}

const Target target_llvm_to_spirv = {
    .name = "llvm-to-spirv",
    .summary = "SPIRV-LLVM-Translator: LLVM IR to SPIR-V",
    .family = "translator",
    .libraries = {"libLLVMSPIRVLib.so.%v*"},
    .shim = "shim-llvm-to-spirv.so",
    .install_hint = "apt install llvm-spirv-14 llvm-14 llvm-22-dev, then build again",
    .language = LANGUAGE_LLVM,
    .output_extension = ".spv",
    .cares = CARES_VALID_ONLY,
    .mix = {.preserving_percent = 90},
    .seed_folders = {"llvm/kernel", "llvm/typed", "llvm/opaque"},
    .stock_command = stock_command,
    .open = open_writer,
    .run = shim_entry_run,
};
