#include "mutators/llvm/signatures.h"

#include "base/text.h"
#include "mutators/llvm/builtins/catalog.h"
#include "mutators/llvm/builtins/operands.h"

#include <stdlib.h>
#include <string.h>

// None for a kernel's definition, whose name is the program's to choose.
static Overloads overloads_of(LLVMValueRef function) {
    if (is_kernel(function))
        return (Overloads){0};
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    if (length > 0 && text_starts_with(name, "_Z")) {
        char *start = NULL;
        size_t stated = strtoul(name + strlen("_Z"), &start, 10);
        return builtins_named((Bytes){(const uint8_t *)start, strnlen(start, stated)});
    }
    return builtins_named((Bytes){(const uint8_t *)name, length});
}

static bool has_signature(LLVMValueRef function, const Overload *overload, unsigned size_bits) {
    const Signature *signature = overload->signature;
    Freedom freedom = overload->freedom;
    if (1 + LLVMCountParams(function) != signature->word_count)
        return false;
    for (unsigned index = 0; index < signature->word_count; index++) {
        LLVMTypeRef type = index ? LLVMTypeOf(LLVMGetParam(function, index - 1))
                                 : LLVMGetReturnType(LLVMGlobalGetValueType(function));
        if (!word_fits(&signature->words[index], type, size_bits, &freedom))
            return false;
    }
    return true;
}

static bool is_allowed_argument(const Word *word, LLVMValueRef argument) {
    if (word->operand)
        return operand_accepts(word->operand, argument);
    return word->mark != MARK_CONST || LLVMIsAConstantInt(argument) || LLVMIsAConstantFP(argument);
}

// Of the function, or of a call of it.
static bool has_marks(LLVMValueRef holder, const Signature *signature) {
    for (unsigned index = 1; index < signature->word_count; index++) {
        unsigned kind = mark_attribute(signature->words[index].mark);
        if (kind && !(is_call(holder) ? LLVMGetCallSiteEnumAttribute
                                      : LLVMGetEnumAttributeAtIndex)(holder, index, kind))
            return false;
    }
    return true;
}

static bool has_allowed_arguments(LLVMValueRef function, const Signature *signature) {
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!is_call(call) || LLVMGetCalledValue(call) != function ||
            LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(function))
            continue;
        if (!has_marks(function, signature) || !has_marks(call, signature))
            return false;
        for (unsigned index = 1; index < signature->word_count; index++)
            if (!is_allowed_argument(&signature->words[index], LLVMGetOperand(call, index - 1)))
                return false;
    }
    return true;
}

bool is_named_like_builtin(LLVMValueRef function) {
    return overloads_of(function).count > 0;
}

bool is_kernel_builtin(LLVMValueRef function) {
    Overloads overloads = overloads_of(function);
    return LLVMIsDeclaration(function) && overloads.count > 0 &&
           !overloads.items[0]->signature->family->is_in_vulkan;
}

// Handles are opaque structs, and builtins take OpenCL's ranges and return pairs.
static bool is_own_struct(LLVMValueRef parameter) {
    LLVMTypeRef pointee = type_pointee(LLVMTypeOf(parameter));
    if (!pointee)
        return LLVMGetTypeKind(LLVMTypeOf(parameter)) == LLVMStructTypeKind;
    const char *name =
        LLVMGetTypeKind(pointee) == LLVMStructTypeKind ? LLVMGetStructName(pointee) : NULL;
    return name && !LLVMIsOpaqueStruct(pointee) && !strstr(name, "ndrange_t");
}

bool is_own_overload(LLVMValueRef function) {
    bool is_own = !LLVMIsDeclaration(function);
    for (LLVMValueRef each = LLVMGetFirstParam(function); each; each = LLVMGetNextParam(each))
        is_own |= is_own_struct(each);
    return is_own && is_named_like_builtin(function);
}

const char *builtin_misuse(LLVMValueRef function, unsigned size_bits) {
    Overloads overloads = overloads_of(function);
    bool has_types = false, is_partial = false;
    for (size_t index = 0; index < overloads.count; index++) {
        const Overload *overload = overloads.items[index];
        is_partial |= overload->signature->family->is_partial;
        if (!has_signature(function, overload, size_bits))
            continue;
        if (has_allowed_arguments(function, overload->signature))
            return NULL;
        has_types = true;
    }
    if (has_types)
        return "a builtin gets a scope, order or other constant that it does not take";
    return overloads.count > 0 && !is_partial ? "a function only shares its name with a builtin"
                                              : NULL;
}

bool is_handle_argument(LLVMValueRef call, unsigned index) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    Overloads overloads = LLVMIsAFunction(callee) ? overloads_of(callee) : (Overloads){0};
    for (size_t each = 0; each < overloads.count; each++) {
        const Signature *signature = overloads.items[each]->signature;
        if (index + 1 < signature->word_count && has_signature(callee, overloads.items[each], 0))
            return signature->words[index + 1].handle && !signature->words[index + 1].spaces;
    }
    return false;
}
