#include "mutators/llvm/calls.h"

#include <string.h>

LLVMValueRef declare_function(IrEdit *edit, const char *name, LLVMTypeRef type) {
    LLVMValueRef function = LLVMGetNamedFunction(edit->module, name);
    if (function && LLVMGlobalGetValueType(function) == type)
        return function;
    function = LLVMAddFunction(edit->module, name, type);
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    return function;
}

static bool wants_immediate(LLVMValueRef callee, unsigned parameter) {
    unsigned kind = LLVMGetEnumAttributeKindForName("immarg", strlen("immarg"));
    return LLVMIsAFunction(callee) && LLVMGetEnumAttributeAtIndex(callee, parameter + 1, kind);
}

LLVMValueRef build_call(IrEdit *edit, LLVMTypeRef type, LLVMValueRef callee) {
    unsigned count = LLVMCountParamTypes(type);
    if (count >= PARAMETERS_MAX)
        return NULL;
    LLVMTypeRef parameters[PARAMETERS_MAX];
    LLVMGetParamTypes(type, parameters);
    if (LLVMIsFunctionVarArg(type) && random_one_in(edit->random, 2))
        parameters[count++] = random_type(edit);
    LLVMValueRef arguments[PARAMETERS_MAX];
    for (unsigned index = 0; index < count; index++)
        arguments[index] = wants_immediate(callee, index) && type_is_integer(parameters[index])
                               ? LLVMConstInt(parameters[index], random_below(edit->random, 2), 0)
                               : value_of_type(edit, parameters[index]);
    LLVMValueRef call = LLVMBuildCall2(edit->builder, type, callee, arguments, count, "");
    LLVMSetInstructionCallConv(call, LLVMIsAFunction(callee) ? LLVMGetFunctionCallConv(callee)
                                                             : LLVMSPIRFUNCCallConv);
    return call;
}

LLVMValueRef define_empty_function(IrEdit *edit, const char *name, LLVMTypeRef *parameters,
                                   unsigned count) {
    LLVMTypeRef type =
        LLVMFunctionType(LLVMVoidTypeInContext(edit->context), parameters, count, false);
    LLVMValueRef function = LLVMAddFunction(edit->module, name, type);
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(edit->context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(edit->context, function, ""));
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    return function;
}
