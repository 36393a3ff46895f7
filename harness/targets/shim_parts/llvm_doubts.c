#include "harness/targets/shim_parts/llvm_doubts.h"

#include "mutators/llvm/restrictions.h"
#include "mutators/llvm/signatures.h"

#include <string.h>

// The trait, or 0 for a sound call. Typed pointers need a cast to call something of another type.
static unsigned trait_of_call(LLVMValueRef instruction) {
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    while (LLVMIsAConstantExpr(callee) || LLVMIsAGlobalAlias(callee))
        callee = LLVMGetOperand(callee, 0);
    if (!LLVMIsAFunction(callee))
        return LLVMIsAConstant(callee) ? TRAIT_CALLS_NO_FUNCTION : 0;
    return LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(instruction)
               ? TRAIT_MISTYPED_CALL
               : 0;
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

// OpenCL has blocks without function pointers, although Clang writes them with one.
static bool is_block(LLVMValueRef function) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    return length > 0 && strstr(name, "_block_invoke");
}

// The first doubt stays. NULL is none.
static void note(ToolReply *reply, unsigned trait, const char *doubt) {
    if (!doubt)
        return;
    reply->traits |= trait;
    if (!reply->doubt[0])
        tool_doubt(reply, doubt);
}

static void note_calls(LLVMValueRef function, ToolReply *reply) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
             each = LLVMGetNextInstruction(each)) {
            unsigned trait = is_call(each) ? trait_of_call(each) : 0;
            if (trait)
                note(reply, trait, DOUBT_MISTYPED_CALL);
            if (is_call(each) && has_undefined_builtin_argument(each))
                note(reply, 0, "an argument of a builtin is undefined");
        }
    }
}

static void note_function(LLVMValueRef function, ToolReply *reply) {
    // A declaration that nothing uses excuses no fault.
    note(reply, LLVMGetFirstUse(function) ? TRAIT_NO_SUCH_BUILTIN : 0,
         llvm_unknown_builtin(function));
    if (is_own_overload(function))
        note(reply, TRAIT_OWN_OVERLOAD, DOUBT_OWN_OVERLOAD);
    if (is_used_as_value(function) && !is_block(function))
        reply->traits |= TRAIT_FUNCTION_POINTER;
    note_calls(function, reply);
}

void llvm_doubts_note(LLVMModuleRef module, ToolReply *reply) {
    note(reply, TRAIT_FORBIDDEN_BY_TRIPLE, llvm_triple_forbids(module));
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each))
        note_function(each, reply);
}
