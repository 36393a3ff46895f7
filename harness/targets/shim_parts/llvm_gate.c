#include "harness/targets/shim_parts/llvm_gate.h"

#include "harness/targets/shim_parts/llvm_fatal.h"
#include "mutators/llvm/parse.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
    (void)context;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        llvm_fatal_end_run(LLVMGetDiagInfoDescription(diagnostic), false);
}

void llvm_gate_watch(LLVMContextRef context, ToolReply *reply, bool is_gated) {
    llvm_fatal_watch(reply, is_gated);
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
    llvm_gate_watch(context, reply, true);
    Error error;
    LLVMModuleRef module = llvm_parse(context, input, &error);
    if (!module) {
        llvm_gate_refuse(reply, error.text);
        return NULL;
    }
    return llvm_gate_admit(module, reply) ? module : NULL;
}
