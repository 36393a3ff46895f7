#include "harness/shims/llvm_misuse.h"

#include "mutators/llvm/signatures.h"

// Typed pointers need a cast to call something of another type.
static bool is_mistyped_call(LLVMValueRef instruction) {
    if (!is_call(instruction))
        return false;
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    while (LLVMIsAConstantExpr(callee))
        callee = LLVMGetOperand(callee, 0);
    return LLVMIsAGlobalValue(callee) &&
           LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(instruction);
}

static bool has_mistyped_call(LLVMValueRef function) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
             each = LLVMGetNextInstruction(each))
            if (is_mistyped_call(each))
                return true;
    return false;
}

static bool any_function(LLVMModuleRef module, ValueFilter filter) {
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each))
        if (filter(each))
            return true;
    return false;
}

void llvm_misuse_note(LLVMModuleRef module, ToolReply *reply) {
    if (any_function(module, has_mistyped_call))
        tool_conclude(reply, VERDICT_ACCEPTED, "a call does not have its callee's type");
    else if (any_function(module, is_false_builtin))
        tool_conclude(reply, VERDICT_ACCEPTED, "a function only shares its name with a builtin");
}
