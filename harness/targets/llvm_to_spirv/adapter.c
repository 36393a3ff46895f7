#include "harness/targets/llvm_to_spirv/llvm_to_spirv.h"

#include <stdlib.h>
#include <string.h>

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

// A user's build has no version, but the name of its library ends in the release.
static bool reads_only_bitcode(const Build *build) {
    enum { FIRST_TO_READ_TEXT = 22 };
    static const char mark[] = ".so.";
    Path real;
    const char *suffix =
        realpath(build->library, real.text) ? strstr(path_name(real.text), mark) : NULL;
    return suffix && strtoul(suffix + strlen(mark), NULL, 10) < FIRST_TO_READ_TEXT;
}

bool llvm_to_spirv_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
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
