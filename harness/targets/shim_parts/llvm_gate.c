#include "harness/targets/shim_parts/llvm_gate.h"

#include "mutators/llvm/parse.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <stdlib.h>

// LLVM's fatal-error handler takes no context.
static ToolReply *watched;

static void give_up(const char *reason) {
    if (watched->input_validity == VALIDITY_VALID)
        tool_conclude(watched, VERDICT_UNSUPPORTED, reason);
    else
        llvm_gate_refuse(watched, reason);
    exit(1);
}

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
    (void)context;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        give_up(LLVMGetDiagInfoDescription(diagnostic));
}

void llvm_gate_watch(LLVMContextRef context, ToolReply *reply) {
    if (!watched)
        LLVMInstallFatalErrorHandler(give_up);
    watched = reply;
    LLVMContextSetDiagnosticHandler(context, on_diagnostic, NULL);
}

void llvm_gate_refuse(ToolReply *reply, const char *message) {
    reply->input_validity = VALIDITY_INVALID;
    tool_conclude(reply, VERDICT_GATED, message);
}

bool llvm_gate_admit(LLVMModuleRef module, ToolReply *reply) {
    char *message = NULL;
    bool valid = !LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
    if (valid)
        reply->input_validity = VALIDITY_VALID;
    else
        llvm_gate_refuse(reply, message);
    LLVMDisposeMessage(message);
    return valid;
}

LLVMModuleRef llvm_gate_load(LLVMContextRef context, Bytes input, ToolReply *reply) {
    llvm_gate_watch(context, reply);
    Error error;
    LLVMModuleRef module = llvm_parse(context, input, &error);
    if (!module) {
        llvm_gate_refuse(reply, error.text);
        return NULL;
    }
    return llvm_gate_admit(module, reply) ? module : NULL;
}
