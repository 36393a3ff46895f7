#include "harness/targets/shared/llvm_options.h"
#include "harness/targets/spirv_to_llvm/spirv_to_llvm.h"

enum { VERIFIER_RETURNS_STATUS = 2 }; // LLVMReturnStatusAction

static struct {
    void *(*create_context)(void);
    void (*dispose_context)(void *context);
    void (*set_opaque_pointers)(void *context, int enabled); // LLVM 15 and 16 only
    void *(*read_spirv)(void *context, const TranslatorRequest *request, ToolReply *reply);
    int (*verify)(void *module, int action, char **message);
    void (*dispose_message)(char *message);
    void *(*write_bitcode)(void *module);
    const char *(*buffer_start)(void *buffer);
    size_t (*buffer_size)(void *buffer);
    void (*dispose_buffer)(void *buffer);
} api;

bool spirv_to_llvm_stock_command(const Build *build, const Settings *settings, const char *input,
                                 const char *output, TextList *command) {
    bool installed = command_start(command, build, "llvm-spirv", "-r");
    translator_spell(&READER_OPTIONS, settings, command);
    command_add_files(command, input, output);
    return installed;
}

bool spirv_to_llvm_open(const ToolLibrary *library, Error *error) {
    Error optional;
    tool_bind(library, "LLVMContextSetOpaquePointers", &api.set_opaque_pointers, &optional);
    return translator_open(library, error) &&
           tool_bind(library, "LLVMContextCreate", &api.create_context, error) &&
           tool_bind(library, "LLVMContextDispose", &api.dispose_context, error) &&
           tool_bind(library, "LLVMVerifyModule", &api.verify, error) &&
           tool_bind(library, "LLVMDisposeMessage", &api.dispose_message, error) &&
           tool_bind(library, "LLVMWriteBitcodeToMemoryBuffer", &api.write_bitcode, error) &&
           tool_bind(library, "LLVMGetBufferStart", &api.buffer_start, error) &&
           tool_bind(library, "LLVMGetBufferSize", &api.buffer_size, error) &&
           tool_bind(library, "LLVMDisposeMemoryBuffer", &api.dispose_buffer, error) &&
           tool_bind(library, "shim_read_spirv", &api.read_spirv, error);
}

static void write_bitcode(void *module, ToolReply *reply) {
    tool_announce(reply, "writing bitcode");
    void *bitcode = api.write_bitcode(module);
    tool_output(reply, api.buffer_start(bitcode), api.buffer_size(bitcode));
    api.dispose_buffer(bitcode);
}

void spirv_to_llvm_run(const ToolRequest *request, ToolReply *reply) {
    TranslatorRun prepared;
    if (!translator_prepare(&READER_OPTIONS, request, &prepared, reply))
        return;
    void *context = api.create_context();
    if (api.set_opaque_pointers)
        api.set_opaque_pointers(
            context, llvm_flag_is_on(flags_find(&prepared.given, EMIT_OPAQUE_POINTERS_OPTION)));
    tool_announce(reply, "reading SPIR-V");
    void *module = api.read_spirv(context, &prepared.request, reply);
    if (module) {
        tool_announce(reply, "verifying the LLVM IR");
        char *message = NULL;
        if (api.verify(module, VERIFIER_RETURNS_STATUS, &message))
            tool_conclude(reply, VERDICT_BAD_OUTPUT, message);
        else
            write_bitcode(module, reply);
        api.dispose_message(message);
    }
    tool_announce(reply, "freeing the LLVM IR");
    api.dispose_context(context);
    tool_announce(reply, ""); // no one stage answers for bad output
}
