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

typedef struct {
    const IrEdit *edit;
    LLVMTypeRef pointee;
    bool is_unsigned;
    Buffer *text;
} Mangling;

static const char *scalar_code(LLVMTypeRef type, bool is_unsigned) {
    bool integer = type_is_integer(type);
    switch (type_bits(type)) {
    case 1:
        return "b";
    case 8:
        return is_unsigned ? "h" : "c";
    case 16:
        return !integer ? "Dh" : is_unsigned ? "t" : "s";
    case 32:
        return !integer ? "f" : is_unsigned ? "j" : "i";
    case 64:
        return !integer ? "d" : is_unsigned ? "m" : "l";
    default:
        return "1S"; // some class
    }
}

// Repeated types are spelled out. That is longer than a compiler's name, and demangles the same.
static void mangle_type(const Mangling *mangling, LLVMTypeRef type) {
    if (type_lanes(type)) {
        buffer_printf(mangling->text, "Dv%u_", type_lanes(type));
        mangle_type(mangling, LLVMGetElementType(type));
    } else if (type_is_pointer(type)) {
        unsigned space = LLVMGetPointerAddressSpace(type);
        buffer_append_text(mangling->text, "P");
        if (space > 0)
            buffer_printf(mangling->text, "U%dAS%u", space < 10 ? 3 : 4, space);
        mangle_type(mangling,
                    mangling->edit->typed_pointers ? LLVMGetElementType(type) : mangling->pointee);
    } else {
        buffer_append_text(mangling->text, scalar_code(type, mangling->is_unsigned));
    }
}

void mangle_name(IrEdit *edit, const char *name, LLVMTypeRef type, LLVMTypeRef pointee,
                 Buffer *mangled) {
    buffer_printf(mangled, "_Z%zu%s", strlen(name), name);
    unsigned count = LLVMCountParamTypes(type);
    if (count == 0 || count > PARAMETERS_MAX) {
        buffer_append_text(mangled, "v");
        return;
    }
    LLVMTypeRef parameters[PARAMETERS_MAX];
    LLVMGetParamTypes(type, parameters);
    Mangling mangling = {edit, pointee, random_one_in(edit->random, 2), mangled};
    for (unsigned index = 0; index < count; index++)
        mangle_type(&mangling, parameters[index]);
}
