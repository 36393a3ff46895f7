// SPIRV-LLVM-Translator reading SPIR-V, as `llvm-spirv -r` does.
#include "harness/target.h"
#include "harness/targets/shared/debian_builds.h"
#include "harness/targets/shared/llvm_options.h"
#include "harness/targets/shared/translator.h"

enum { VERIFIER_RETURNS_STATUS = 2 }; // LLVMReturnStatusAction

static struct {
    void *(*create_context)(void);
    void (*dispose_context)(void *context);
    void (*set_opaque_pointers)(void *context, int enabled); // LLVM 15 and 16 only
    void *(*read_spirv)(void *context, const TranslatorRequest *request, ToolReply *reply);
    int (*verify)(void *module, int action, char **message);
    void (*dispose_message)(char *message);
} api;

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    bool installed = command_start(command, build, "llvm-spirv", "-r");
    translator_spell(&READER_OPTIONS, settings, command);
    command_add_files(command, input, output);
    return installed;
}

static bool open_tool(const ToolLibrary *library, Error *error) {
    Error optional;
    tool_bind(library, "LLVMContextSetOpaquePointers", &api.set_opaque_pointers, &optional);
    return translator_open(library, error) && tool_bind(library, "LLVMContextCreate", &api.create_context, error) &&
           tool_bind(library, "LLVMContextDispose", &api.dispose_context, error) &&
           tool_bind(library, "LLVMVerifyModule", &api.verify, error) &&
           tool_bind(library, "LLVMDisposeMessage", &api.dispose_message, error) &&
           tool_bind(library, "shim_read_spirv", &api.read_spirv, error);
}

static void run(const ToolRequest *request, ToolReply *reply) {
    TranslatorRun prepared;
    if (!translator_prepare(&READER_OPTIONS, request, &prepared, reply))
        return;
    void *context = api.create_context();
    if (api.set_opaque_pointers)
        api.set_opaque_pointers(context, llvm_flag_is_on(flags_find(&prepared.given, EMIT_OPAQUE_POINTERS_OPTION)));
    tool_announce(reply, "reading SPIR-V");
    void *module = api.read_spirv(context, &prepared.request, reply);
    if (module) {
        tool_announce(reply, "verifying the LLVM IR");
        char *message = NULL;
        if (api.verify(module, VERIFIER_RETURNS_STATUS, &message))
            tool_conclude(reply, VERDICT_BAD_OUTPUT, message);
        api.dispose_message(message);
    }
    tool_announce(reply, "freeing the LLVM IR");
    api.dispose_context(context);
    tool_announce(reply, ""); // no one stage answers for bad output
}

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
    .helpers = {NEWEST_VALIDATOR},
    .mix = {.flavour = FLAVOUR_KERNEL, .preserving_percent = 55, .newest_spirv_minor = 4},
    .seed_folders = {"spirv/kernel"},
    .quick_limit_ms = 50,
    .options = &READER_OPTIONS,
    .settings_percent = 10,
    .stock_command = stock_command,
    .open = open_tool,
    .run = run,
};
