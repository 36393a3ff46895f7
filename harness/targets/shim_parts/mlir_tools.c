// What mlir-translate and mlir-opt do, step by step.
#include "harness/targets/shim_parts/mlir_tools.h"

#include "base/hash.h"
#include "harness/targets/shim_parts/llvm_gate.h"
#include "harness/targets/shim_parts/mlir_passes.h"
#include "harness/targets/shim_parts/mlir_session.h"
#include "mutators/mlir/text.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <mlir-c/Conversion.h>
#include <mlir-c/Pass.h>
#include <string.h>

static void destroy(MlirOperation operation) {
    if (!mlirOperationIsNull(operation))
        mlirOperationDestroy(operation);
}

static bool name_starts_with(MlirOperation operation, const char *prefix) {
    MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(operation));
    return name.length >= strlen(prefix) && memcmp(name.data, prefix, strlen(prefix)) == 0;
}

static bool verify_output(Session *session, MlirOperation output) {
    return mlirOperationVerify(output) || session_conclude(session, VERDICT_BAD_OUTPUT);
}

// False, with no verdict, if the pass has no pattern for something in the module.
static bool convert_to_llvm_dialect(Session *session, MlirOperation module) {
    session_start_stage(session, MLIR_STAGE_CONVERT);
    MlirPassManager passes = mlirPassManagerCreate(session->context);
    mlirPassManagerEnableVerifier(passes, false);
    mlirPassManagerAddOwnedPass(passes, mlirCreateConversionConvertSPIRVToLLVMPass());
    bool converted = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, module));
    mlirPassManagerDestroy(passes);
    return converted;
}

static void output_llvm(ToolReply *reply, LLVMModuleRef output) {
    char *text = NULL;
    if (LLVMVerifyModule(output, LLVMReturnStatusAction, &text)) {
        tool_conclude(reply, VERDICT_BAD_OUTPUT, text);
    } else {
        LLVMDisposeMessage(text);
        text = LLVMPrintModuleToString(output);
        Bytes bytes = bytes_of_text(text);
        tool_output(reply, bytes.data, bytes.size);
    }
    LLVMDisposeMessage(text);
}

static void translate_to_llvm(Session *session, MlirOperation module) {
    session_start_stage(session, MLIR_STAGE_TRANSLATE);
    LLVMContextRef context = LLVMContextCreate();
    llvm_gate_watch(context, session->reply, true);
    LLVMModuleRef output = bridge_translate_to_llvm(module, context);
    if (output)
        output_llvm(session->reply, output);
    else
        session_conclude(session, VERDICT_UNSUPPORTED);
    LLVMContextDispose(context);
}

// The deserializer has one way to fail, so its words must tell a feature that it lacks from a
// module that it calls malformed.
static bool declares_no_support(const char *message) {
    static const char *const words[] = {
        "unhandled",    "unsupported",        "not supported",     "unimplemented",
        "only support", "unknown capability", "unknown extension", NULL,
    };
    return text_contains_any(message, words);
}

static bool deserialize(Session *session, Bytes binary, bool structurizes, Buffer *text) {
    session_start_stage(session, MLIR_STAGE_DESERIALIZE);
    if (binary.size % 4 != 0) {
        tool_conclude(session->reply, VERDICT_REJECTED, "not a whole number of 32-bit words");
        return false;
    }
    MlirOperation module = bridge_deserialize_spirv(session->context, binary, structurizes);
    if (mlirOperationIsNull(module))
        return session_conclude(session, declares_no_support(buffer_text(&session->first_error))
                                             ? VERDICT_UNSUPPORTED
                                             : VERDICT_REJECTED);
    bool valid = verify_output(session, module);
    if (valid)
        mlirOperationPrint(module, mlir_append, text);
    destroy(module);
    return valid;
}

static bool serialize(Session *session, MlirOperation module, Buffer *binary) {
    session_start_stage(session, MLIR_STAGE_SERIALIZE);
    MlirOperation first =
        mlirBlockGetFirstOperation(mlirModuleGetBody(mlirModuleFromOperation(module)));
    if (mlirOperationIsNull(first) || !mlirOperationIsNull(mlirOperationGetNextInBlock(first)) ||
        !name_starts_with(first, "spirv.module")) {
        tool_conclude(session->reply, VERDICT_UNSUPPORTED, "the input is not one spirv.module");
        return false;
    }
    return bridge_serialize_spirv(first, binary) || session_conclude(session, VERDICT_UNSUPPORTED);
}

static bool serialize_as_output(Session *session, MlirOperation module) {
    Buffer binary = {0};
    bool serialized = serialize(session, module, &binary);
    if (serialized)
        tool_output(session->reply, binary.data, binary.size);
    buffer_free(&binary);
    return serialized;
}

// Without structurizing, the merge instructions are lost, so no valid module can come back.
static void serialize_and_convert(Session *session, Bytes text, bool is_structured) {
    session_start_stage(session, MLIR_STAGE_PRINT);
    MlirOperation module = bridge_parse(session->context, text);
    if (mlirOperationIsNull(module))
        session_conclude(session, VERDICT_BAD_OUTPUT);
    else if (verify_output(session, module) &&
             (!is_structured || serialize_as_output(session, module)) &&
             convert_to_llvm_dialect(session, module))
        verify_output(session, module);
    destroy(module);
}

static bool deserialize_alone(const ToolRequest *request, bool structurizes, ToolReply *reply,
                              Buffer *text) {
    Session session;
    session_open(&session, reply,
                 (SessionNeeds){BRIDGE_TRANSLATABLE, .needs_new_context = request->is_full,
                                .names_structs = mlir_binary_names_structs(request->input)});
    bool deserialized = deserialize(&session, request->input, structurizes, text);
    session_close(&session);
    return deserialized;
}

void mlir_deserialize(const ToolRequest *request, ToolReply *reply) {
    Buffer text = {0};
    if (deserialize_alone(request, true, reply, &text))
        tool_output(reply, text.data, text.size);
    buffer_free(&text);
}

// The stock tools hand text from one process to the next, so this hands it to another session.
void mlir_process_binary(const ToolRequest *request, bool structurizes, ToolReply *reply) {
    Buffer text = {0};
    if (deserialize_alone(request, structurizes, reply, &text)) {
        Session session;
        session_open(&session, reply,
                     (SessionNeeds){BRIDGE_TRANSLATABLE, .needs_new_context = request->is_full,
                                    .names_structs = mlir_text_names_structs(buffer_bytes(&text))});
        serialize_and_convert(&session, buffer_bytes(&text), structurizes);
        session_close(&session);
    }
    buffer_free(&text);
}

// The stock tool reads the binary in a new context, and prints the result without verifying it.
static void round_trip(Session *session, MlirOperation module) {
    Buffer binary = {0};
    if (serialize(session, module, &binary)) {
        Session reader;
        session_open(&reader, session->reply, session->needs);
        session_start_stage(&reader, MLIR_STAGE_DESERIALIZE);
        MlirOperation copy = bridge_deserialize_spirv(reader.context, buffer_bytes(&binary), true);
        if (mlirOperationIsNull(copy))
            session_conclude(&reader, VERDICT_UNSUPPORTED);
        destroy(copy);
        session_close(&reader);
    }
    buffer_free(&binary);
}

// A pass that gives up may leave anything behind. So the output is bad only where the error that
// stopped the passes is the verifier's.
static bool run_pass(Session *session, MlirOperation module, const MlirPassFlag *flag) {
    session_start_stage(session, flag->name);
    Error error;
    PassResult result = mlir_passes_run(module, flag, &error);
    if (result == PASSES_UNKNOWN) {
        tool_conclude(session->reply, VERDICT_UNSUPPORTED, error.text);
    } else if (result == PASSES_FAILED) {
        session_conclude(session, VERDICT_UNSUPPORTED);
        buffer_resize(&session->first_error, 0);
        if (!mlirOperationVerify(module) &&
            text_starts_with(buffer_text(&session->first_error), session->reply->message))
            session_conclude(session, VERDICT_BAD_OUTPUT);
    }
    return result == PASSES_RAN;
}

static MlirWalkResult find_spirv(MlirOperation operation, void *found) {
    *(bool *)found = name_starts_with(operation, "spirv.");
    return *(bool *)found ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

static bool has_spirv_dialect(MlirOperation module) {
    bool found = false;
    mlirOperationWalk(module, find_spirv, &found, MlirWalkPreOrder);
    return found;
}

static void act(Session *session, MlirOperation module, const MlirJob *job) {
    if (job->action == MLIR_RUN_PASSES) {
        for (size_t i = 0; i < job->pass_count; i++)
            if (!run_pass(session, module, &job->passes[i]))
                return;
    } else if (job->action == MLIR_SERIALIZE) {
        serialize_as_output(session, module);
    } else if (job->action == MLIR_ROUND_TRIP) {
        round_trip(session, module);
    } else if (job->action == MLIR_BY_DIALECT && has_spirv_dialect(module)) {
        run_pass(session, module, &(MlirPassFlag){MLIR_STAGE_CONVERT, ""});
    } else {
        translate_to_llvm(session, module);
    }
}

void mlir_tools_start(void) {
    mlir_passes_register();
    mlirContextDestroy(bridge_create_context(BRIDGE_ALL)); // so that no worker fills the registry
}

// A pass that forgets to load a dialect fails only where no earlier run has loaded it.
static bool samples_new_context(Bytes input, const MlirJob *job) {
    enum { ODDS = 16 };
    return job->action == MLIR_RUN_PASSES && hash_bytes(input) % ODDS == 0;
}

void mlir_process_text(const ToolRequest *request, const MlirJob *job, ToolReply *reply) {
    Bytes input = request->input;
    Session session;
    session_open(
        &session, reply,
        (SessionNeeds){job->action == MLIR_RUN_PASSES ? BRIDGE_ALL : BRIDGE_TRANSLATABLE,
                       .is_gated = true,
                       .needs_new_context = request->is_full || samples_new_context(input, job),
                       .names_structs = mlir_text_names_structs(input)});
    mlirContextSetAllowUnregisteredDialects(session.context, job->allows_unregistered);
    session_start_stage(&session, "parse");
    MlirOperation module = bridge_parse(session.context, input);
    if (mlirOperationIsNull(module) || !mlirOperationVerify(module)) {
        llvm_gate_refuse(reply, buffer_text(&session.first_error));
    } else {
        reply->input_validity = VALIDITY_VALID;
        act(&session, module, job);
    }
    destroy(module);
    session_close(&session);
}
