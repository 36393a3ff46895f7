// Linkage, and the attributes that the C API can add and remove.
#include "mutators/ir/choices.h"
#include "mutators/llvm/mutations.h"

#include <string.h>

// Adds one of these attributes, or removes it if it is there. False if this LLVM lacks it.
static bool toggle_attribute(IrEdit *edit, LLVMValueRef function, LLVMAttributeIndex place,
                             const char *names, LLVMTypeRef pointee) {
    Buffer name = {0};
    choose_part(edit->random, bytes_of_text(names), ' ', &name);
    unsigned kind = LLVMGetEnumAttributeKindForName(buffer_text(&name), name.size);
    bool has_size = strstr("align dereferenceable", buffer_text(&name)) != NULL;
    buffer_free(&name);
    if (kind == 0)
        return false;
    uint64_t size = has_size ? 1U << random_below(edit->random, 8) : 0;
    if (LLVMGetEnumAttributeAtIndex(function, place, kind))
        LLVMRemoveEnumAttributeAtIndex(function, place, kind);
    else
        LLVMAddAttributeAtIndex(function, place,
                                pointee ? LLVMCreateTypeAttribute(edit->context, kind, pointee)
                                        : LLVMCreateEnumAttribute(edit->context, kind, size));
    return true;
}

bool change_attribute(IrEdit *edit) {
    LLVMValueRef function = edit_pick(edit, edit_globals(edit), is_plain_function);
    if (!function)
        return false;
    unsigned count = LLVMCountParams(function);
    unsigned parameter = random_below(edit->random, count + 1);
    if (parameter == count)
        return toggle_attribute(edit, function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                "alwaysinline noinline convergent nounwind noreturn norecurse cold "
                                "inlinehint optsize willreturn nobuiltin strictfp",
                                NULL);
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, parameter));
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMPointerTypeKind && random_one_in(edit->random, 3)) {
        LLVMTypeRef pointee = edit->typed_pointers ? LLVMGetElementType(type) : random_type(edit);
        return toggle_attribute(edit, function, parameter + 1, "byval byval sret byref", pointee);
    }
    const char *names = kind == LLVMPointerTypeKind
                            ? "noalias readonly writeonly readnone nonnull align dereferenceable"
                        : kind == LLVMIntegerTypeKind ? "zeroext signext noundef"
                                                      : "noundef inreg";
    return toggle_attribute(edit, function, parameter + 1, names, NULL);
}

bool change_linkage(IrEdit *edit) {
    static const LLVMLinkage linkages[] = {
        LLVMExternalLinkage, LLVMInternalLinkage,    LLVMPrivateLinkage,
        LLVMWeakAnyLinkage,  LLVMLinkOnceODRLinkage, LLVMAvailableExternallyLinkage,
    };
    static const LLVMCallConv conventions[] = {LLVMCCallConv, LLVMFastCallConv,
                                               LLVMSPIRFUNCCallConv, LLVMSPIRKERNELCallConv};
    Random *random = edit->random;
    LLVMValueRef global = edit_pick(edit, edit_globals(edit), is_addressable);
    if (!global)
        return false;
    if (!LLVMIsDeclaration(global) && random_one_in(random, 2))
        LLVMSetLinkage(global, RANDOM_ITEM(random, linkages));
    else if (LLVMIsAFunction(global))
        LLVMSetFunctionCallConv(global, RANDOM_ITEM(random, conventions));
    else if (!LLVMIsAGlobalVariable(global))
        return false;
    else if (random_one_in(random, 2))
        LLVMSetGlobalConstant(global, !LLVMIsGlobalConstant(global));
    else
        LLVMSetAlignment(global, 1U << random_below(random, 10));
    return true;
}
