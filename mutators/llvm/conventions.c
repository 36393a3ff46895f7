#include "mutators/llvm/conventions.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/llvm/types.h"

#include <stdlib.h>
#include <string.h>

static const char *unconventional_mode(LLVMValueRef mode) {
    static const char other_modes[] = "VCFloatControl";
    LLVMValueRef owner = LLVMGetMDNodeNumOperands(mode) > 0 ? LLVMGetOperand(mode, 0) : NULL;
    if (!owner || !is_defined_function(owner) ||
        LLVMGetFunctionCallConv(owner) == LLVMSPIRFUNCCallConv)
        return "an execution mode is of no kernel or shader";
    return LLVMGetStringAttributeAtIndex(owner, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                         other_modes, (unsigned)strlen(other_modes))
               ? "a kernel has execution modes both as metadata and as an attribute"
               : NULL;
}

static const char *unconventional_modes(LLVMModuleRef module) {
    static const char name[] = "spirv.ExecutionMode";
    unsigned count = LLVMGetNamedMetadataNumOperands(module, name);
    LLVMValueRef *modes = memory_zeroed(count + 1, sizeof *modes);
    LLVMGetNamedMetadataOperands(module, name, modes);
    const char *reason = NULL;
    for (unsigned index = 0; index < count && !reason; index++)
        reason = unconventional_mode(modes[index]);
    free(modes);
    return reason;
}

static bool describes_each_parameter(LLVMValueRef function) {
    LLVMValueRef lists = function_metadata(function, "spirv.ParameterDecorations");
    return !lists || LLVMGetMDNodeNumOperands(lists) == LLVMCountParams(function);
}

static bool is_string(LLVMValueRef value) {
    while (LLVMIsAConstantExpr(value) || LLVMIsACastInst(value) || LLVMIsAGetElementPtrInst(value))
        value = LLVMGetOperand(value, 0);
    return LLVMIsAGlobalVariable(value) && LLVMIsGlobalConstant(value) && LLVMGetInitializer(value);
}

static const char *misused_intrinsic(const char *name, LLVMValueRef call) {
    enum { ANNOTATION_STRING = 1, RESOURCE_NAME = 4 };
    unsigned count = LLVMGetNumArgOperands(call);
    if (strstr(name, ".annotation") && count > ANNOTATION_STRING &&
        !is_string(LLVMGetOperand(call, ANNOTATION_STRING)))
        return "an annotation is no constant string";
    return text_starts_with(name, "llvm.spv.resource.handlefrom") && count > RESOURCE_NAME &&
                   !is_string(LLVMGetOperand(call, RESOURCE_NAME))
               ? "the name of a shader's resource is no constant string"
               : NULL;
}

// The tables of builtins have no variadic ones.
static bool is_mistyped_printf(LLVMValueRef function, const char *name) {
    if (!text_equal(name, "printf") && !text_starts_with(name, "_Z6printf"))
        return false;
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    return LLVMGetTypeKind(result) != LLVMIntegerTypeKind || type_bits(result) != 32 ||
           !LLVMCountParams(function) || !type_is_pointer(LLVMTypeOf(LLVMGetParam(function, 0)));
}

static const char *unconventional_function(LLVMValueRef function) {
    if (!describes_each_parameter(function))
        return "a kernel's decorations do not match its parameters";
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length), *reason = NULL;
    if (length > 0 && is_mistyped_printf(function, name))
        return "printf has another signature than OpenCL's";
    for (LLVMUseRef use = LLVMGetIntrinsicID(function) ? LLVMGetFirstUse(function) : NULL;
         use && !reason; use = LLVMGetNextUse(use))
        if (is_call(LLVMGetUser(use)))
            reason = misused_intrinsic(name, LLVMGetUser(use));
    return reason;
}

static bool holds_bound_handle(LLVMValueRef variable) {
    for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use))
        if (LLVMIsAStoreInst(LLVMGetUser(use)) && is_call(LLVMGetOperand(LLVMGetUser(use), 0)))
            return type_is_handle(LLVMGlobalGetValueType(variable));
    return false;
}

// The tools take the width of an address from this metadata, but that of size_t from the triple.
static bool names_other_address_width(LLVMModuleRef module, unsigned size_bits) {
    enum { PHYSICAL_32 = 1, PHYSICAL_64 };
    static const char name[] = "spirv.MemoryModel";
    if (LLVMGetNamedMetadataNumOperands(module, name) != 1)
        return false;
    LLVMValueRef model = NULL;
    LLVMGetNamedMetadataOperands(module, name, &model);
    LLVMValueRef addressing = LLVMGetMDNodeNumOperands(model) ? LLVMGetOperand(model, 0) : NULL;
    return addressing && LLVMIsAConstantInt(addressing) && size_bits &&
           LLVMConstIntGetZExtValue(addressing) == (size_bits == 32 ? PHYSICAL_64 : PHYSICAL_32);
}

const char *llvm_breaks_conventions(LLVMModuleRef module, TripleKind triple) {
    if (names_other_address_width(module, triple.size_bits))
        return "the memory model and the triple differ in the width of an address";
    bool needs_handle = LLVMGetNamedMetadataNumOperands(module, "hlsl.cbs") > 0;
    for (LLVMValueRef each = LLVMGetFirstGlobal(module); each; each = LLVMGetNextGlobal(each)) {
        if (is_for_tools_only(each) && LLVMIsDeclaration(each))
            return "an annotation is no constant string";
        needs_handle &= !holds_bound_handle(each);
    }
    if (needs_handle)
        return "a shader uses a constant buffer that it has not bound";
    const char *reason = unconventional_modes(module);
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each && !reason;
         each = LLVMGetNextFunction(each))
        reason = unconventional_function(each);
    return reason;
}
