#include "harness/targets/llvm_to_spirv/llvm_to_spirv.h"

#include "harness/coverage/library.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_TO_READ_TEXT = 22 };

static const char BITCODE_FILE[] = "assembled.bc";

static void (*write_spirv)(const TranslatorRequest *request, ToolReply *reply);

bool llvm_to_spirv_open(const ToolLibrary *library, Error *error) {
    return translator_open(library, error) &&
           tool_bind(library, "shim_write_spirv", &write_spirv, error);
}

void llvm_to_spirv_run(const ToolRequest *request, ToolReply *reply) {
    TranslatorRun prepared;
    if (translator_prepare(&WRITER_OPTIONS, request, &prepared, reply))
        write_spirv(&prepared.request, reply);
}

// A user's build has no version, but the name of the LLVM that it loads has. 0 if it loads none.
static unsigned long llvm_release(const Build *build) {
    Error ignored; // the run has loaded it
    Library *library = library_open(build->library, &ignored);
    const char *llvm = library ? library_needs(library, "libLLVM") : NULL;
    unsigned long release = llvm ? strtoul(llvm + strcspn(llvm, "0123456789"), NULL, 10) : 0;
    library_close(library);
    return release;
}

// The translator's own build tree has no llvm-as, so the system's of that release stands in.
static bool start_assembler(TextList *command, const Build *build, unsigned long release) {
    Build system = {0};
    TEXT_FORMAT(system.bin_dir, "/usr/lib/llvm-%lu/bin", release);
    Path program;
    return command_start(command, build_program(build, "llvm-as", program.text) ? build : &system,
                         "llvm-as", "");
}

bool llvm_to_spirv_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                              const char *input, const char *output, CommandPair *pair) {
    TextList *translate = &pair->first;
    bool installed = true;
    unsigned long release = llvm_release(build);
    if (release && release < FIRST_TO_READ_TEXT && !text_ends_with(input, ".bc")) {
        installed = start_assembler(&pair->first, build, release);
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
