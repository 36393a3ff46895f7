// What mlir-translate and mlir-opt do, step by step.
#include "harness/targets/shim_parts/mlir_tools.h"

#include "mutators/mlir/bridge.h"
#include "mutators/mlir/text.h"

#include "harness/targets/shim_parts/llvm_gate.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <mlir-c/Conversion.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/Pass.h>
#include <string.h>

// Each run has a context of its own, because a context remembers the bodies of named structs.
typedef struct {
    MlirContext context;
    LLVMContextRef llvm_context;
    Buffer first_error;
    ToolReply *reply;
} Session;

static MlirLogicalResult on_diagnostic(MlirDiagnostic diagnostic, void *user_data) {
    Buffer *first_error = user_data;
    if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError && first_error->size == 0)
        mlirDiagnosticPrint(diagnostic, mlir_append, first_error);
    return mlirLogicalResultSuccess();
}

static void session_open(Session *session, ToolReply *reply, bool is_gated) {
    *session = (Session){bridge_create_context(), LLVMContextCreate(), {0}, reply};
    mlirContextAttachDiagnosticHandler(session->context, on_diagnostic, &session->first_error,
                                       NULL);
    llvm_gate_watch(session->llvm_context, reply, is_gated);
}

static void session_close(Session *session) {
    LLVMContextDispose(session->llvm_context);
    mlirContextDestroy(session->context);
    buffer_free(&session->first_error);
}

static void start_stage(Session *session, const char *stage) {
    buffer_resize(&session->first_error, 0);
    tool_announce(session->reply, stage);
}

// Always returns false.
static bool conclude(Session *session, Verdict verdict) {
    tool_conclude(session->reply, verdict, buffer_text(&session->first_error));
    return false;
}

static void destroy(MlirOperation operation) {
    if (!mlirOperationIsNull(operation))
        mlirOperationDestroy(operation);
}

static bool verify_output(Session *session, MlirOperation output) {
    return mlirOperationVerify(output) || conclude(session, VERDICT_BAD_OUTPUT);
}

// False, with no verdict, if the pass has no pattern for something in the module.
static bool convert_to_llvm_dialect(Session *session, MlirOperation module) {
    start_stage(session, MLIR_STAGE_CONVERT);
    MlirPassManager passes = mlirPassManagerCreate(session->context);
    mlirPassManagerEnableVerifier(passes, false);
    mlirPassManagerAddOwnedPass(passes, mlirCreateConversionConvertSPIRVToLLVMPass());
    bool converted = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, module));
    mlirPassManagerDestroy(passes);
    return converted;
}

static void translate_to_llvm(Session *session, MlirOperation module) {
    start_stage(session, MLIR_STAGE_TRANSLATE);
    LLVMModuleRef output = bridge_translate_to_llvm(module, session->llvm_context);
    if (!output) {
        conclude(session, VERDICT_UNSUPPORTED);
        return;
    }
    char *text = NULL;
    if (LLVMVerifyModule(output, LLVMReturnStatusAction, &text)) {
        tool_conclude(session->reply, VERDICT_BAD_OUTPUT, text);
    } else {
        LLVMDisposeMessage(text);
        text = LLVMPrintModuleToString(output);
        Bytes bytes = bytes_of_text(text);
        tool_output(session->reply, bytes.data, bytes.size);
    }
    LLVMDisposeMessage(text);
}

void mlir_to_llvm_run(const ToolRequest *request, ToolReply *reply) {
    Session session;
    session_open(&session, reply, true);
    start_stage(&session, "parse");
    MlirOperation module = bridge_parse(session.context, request->input);
    if (mlirOperationIsNull(module) || !mlirOperationVerify(module)) {
        llvm_gate_refuse(reply, buffer_text(&session.first_error));
    } else {
        reply->input_validity = VALIDITY_VALID;
        if (!strstr(request->settings->flags, MLIR_CONVERT_FLAG))
            translate_to_llvm(&session, module);
        else if (convert_to_llvm_dialect(&session, module))
            verify_output(&session, module);
        else
            conclude(&session, VERDICT_UNSUPPORTED);
    }
    destroy(module);
    session_close(&session);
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

static bool deserialize(Session *session, Bytes binary, Buffer *text) {
    start_stage(session, MLIR_STAGE_DESERIALIZE);
    if (binary.size % 4 != 0) {
        tool_conclude(session->reply, VERDICT_REJECTED, "not a whole number of 32-bit words");
        return false;
    }
    MlirOperation module = bridge_deserialize_spirv(session->context, binary);
    if (mlirOperationIsNull(module))
        return conclude(session, declares_no_support(buffer_text(&session->first_error))
                                     ? VERDICT_UNSUPPORTED
                                     : VERDICT_REJECTED);
    bool valid = verify_output(session, module);
    if (valid)
        mlirOperationPrint(module, mlir_append, text);
    destroy(module);
    return valid;
}

static bool serialize(Session *session, MlirOperation module) {
    start_stage(session, "serialize-spirv");
    MlirBlock body = mlirModuleGetBody(mlirModuleFromOperation(module));
    Buffer binary = {0};
    bool serialized = bridge_serialize_spirv(mlirBlockGetFirstOperation(body), &binary);
    if (serialized)
        tool_output(session->reply, binary.data, binary.size);
    buffer_free(&binary);
    return serialized || conclude(session, VERDICT_UNSUPPORTED);
}

static void serialize_and_convert(Session *session, Bytes text) {
    start_stage(session, "printing");
    MlirOperation module = bridge_parse(session->context, text);
    if (mlirOperationIsNull(module))
        conclude(session, VERDICT_BAD_OUTPUT);
    else if (verify_output(session, module) && serialize(session, module) &&
             convert_to_llvm_dialect(session, module))
        verify_output(session, module);
    destroy(module);
}

// The stock tools hand text from one process to the next, so this hands it to a new context.
void spirv_to_mlir_run(const ToolRequest *request, ToolReply *reply) {
    Session session;
    session_open(&session, reply, false);
    Buffer text = {0};
    bool deserialized = deserialize(&session, request->input, &text);
    session_close(&session);
    if (deserialized) {
        session_open(&session, reply, false);
        serialize_and_convert(&session, buffer_bytes(&text));
        session_close(&session);
    }
    buffer_free(&text);
}
