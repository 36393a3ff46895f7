#include "harness/targets/shim_parts/llvm_doubts.h"

#include "mutators/llvm/restrictions.h"
#include "mutators/llvm/signatures.h"

// Typed pointers need a cast to call something of another type.
static bool is_mistyped_call(LLVMValueRef instruction) {
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    while (LLVMIsAConstantExpr(callee) || LLVMIsAGlobalAlias(callee))
        callee = LLVMGetOperand(callee, 0);
    if (!LLVMIsAFunction(callee))
        return LLVMIsAConstant(callee) != NULL;
    return LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(instruction);
}

static bool has_undefined_builtin_argument(LLVMValueRef instruction) {
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    if (!LLVMIsAFunction(callee) || !is_named_like_builtin(callee))
        return false;
    for (unsigned index = 0; index < LLVMGetNumArgOperands(instruction); index++)
        if (LLVMIsUndef(LLVMGetOperand(instruction, index)))
            return true;
    return false;
}

static bool is_builtin_used_as_value(LLVMValueRef function) {
    if (!is_named_like_builtin(function))
        return false;
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsACallInst(user) || LLVMGetOperandUse(user, LLVMGetNumArgOperands(user)) != use)
            return true;
    }
    return false;
}

static const char *doubt_about_calls(LLVMValueRef function) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
             each = LLVMGetNextInstruction(each)) {
            if (is_call(each) && is_mistyped_call(each))
                return "a callee is no function of the call's type";
            if (is_call(each) && has_undefined_builtin_argument(each))
                return "an argument of a builtin is undefined";
        }
    }
    return NULL;
}

void llvm_doubts_note(LLVMModuleRef module, ToolReply *reply) {
    const char *doubt = llvm_triple_forbids(module);
    if (!doubt)
        doubt = llvm_unknown_builtin(module);
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each && !doubt;
         each = LLVMGetNextFunction(each))
        doubt = is_builtin_used_as_value(each) ? "the address of a builtin is taken"
                                               : doubt_about_calls(each);
    if (doubt)
        tool_doubt(reply, doubt);
}
