#include "mutators/llvm/types.h"

#include "mutators/ir/choices.h"
#include "mutators/llvm/address_spaces.h"

enum { NESTING_MAX = 3, MEMBERS_MAX = 4 };

unsigned type_lanes(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 0;
}

LLVMTypeRef type_scalar(LLVMTypeRef type) {
    return type_lanes(type) ? LLVMGetElementType(type) : type;
}

LLVMTypeRef type_pointee(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetNumContainedTypes(type) > 0
               ? LLVMGetElementType(type)
               : NULL;
}

LLVMTypeRef type_with_lanes(LLVMTypeRef scalar, unsigned lanes) {
    return lanes ? LLVMVectorType(scalar, lanes) : scalar;
}

static unsigned float_bits(LLVMTypeRef scalar) {
    switch (LLVMGetTypeKind(scalar)) {
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
        return 16;
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
        return 64;
    case LLVMFP128TypeKind:
        return 128;
    default:
        return 0;
    }
}

bool type_is_integer(LLVMTypeRef type) {
    return LLVMGetTypeKind(type_scalar(type)) == LLVMIntegerTypeKind;
}

bool type_is_float(LLVMTypeRef type) {
    return float_bits(type_scalar(type)) > 0;
}

bool type_is_pointer(LLVMTypeRef type) {
    return LLVMGetTypeKind(type_scalar(type)) == LLVMPointerTypeKind;
}

unsigned type_bits(LLVMTypeRef type) {
    LLVMTypeRef scalar = type_scalar(type);
    unsigned bits = type_is_integer(scalar) ? LLVMGetIntTypeWidth(scalar) : float_bits(scalar);
    return type_lanes(type) ? bits * type_lanes(type) : bits;
}

// LLVM 14 has no name for the kind.
bool type_is_handle(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) > LLVMX86_AMXTypeKind;
}

unsigned type_member_count(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMGetArrayLength(type);
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMCountStructElementTypes(type) : 0;
}

LLVMTypeRef type_member(LLVMTypeRef type, unsigned index) {
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

LLVMTypeRef type_integer(const IrEdit *edit, unsigned width) {
    return LLVMIntTypeInContext(edit->context, width);
}

LLVMTypeRef type_size(const IrEdit *edit) {
    return type_integer(edit, edit->triple.size_bits == 32 ? 32 : 64);
}

// NOLINTNEXTLINE(readability-redundant-declaration): older headers lack it, and it must be weak
__attribute__((weak)) LLVMTypeRef LLVMTargetExtTypeInContext(LLVMContextRef context,
                                                             const char *name, LLVMTypeRef *types,
                                                             unsigned type_count, unsigned *numbers,
                                                             unsigned count);

bool has_target_types(void) {
    return LLVMTargetExtTypeInContext != NULL;
}

LLVMTypeRef type_of_target(const IrEdit *edit, const char *name, LLVMTypeRef element,
                           unsigned *numbers, unsigned count) {
    return has_target_types() ? LLVMTargetExtTypeInContext(edit->context, name, &element,
                                                           element != NULL, numbers, count)
                              : NULL;
}

// A shader's vectors seldom have more than Vulkan's four lanes.
unsigned random_vector_length(IrEdit *edit) {
    return edit_is_shader(edit) && !random_one_in(edit->random, 10)
               ? 2 + random_below(edit->random, 3)
               : choose_vector_length(edit->random);
}

unsigned random_lanes(IrEdit *edit) {
    return random_one_in(edit->random, 3) ? random_vector_length(edit) : 0;
}

LLVMTypeRef random_integer_type(IrEdit *edit) {
    return type_integer(edit, choose_integer_width(edit->random));
}

LLVMTypeRef random_float_type(IrEdit *edit) {
    typedef LLVMTypeRef (*Maker)(LLVMContextRef);
    static const Maker usual[] = {LLVMHalfTypeInContext, LLVMFloatTypeInContext,
                                  LLVMFloatTypeInContext, LLVMDoubleTypeInContext};
    static const Maker odd[] = {LLVMBFloatTypeInContext, LLVMFP128TypeInContext};
    Random *random = edit->random;
    Maker make = random_one_in(random, 20) ? RANDOM_ITEM(random, odd) : RANDOM_ITEM(random, usual);
    return make(edit->context);
}

static LLVMTypeRef nested_type(IrEdit *edit, unsigned depth);

static LLVMTypeRef pointer_type(IrEdit *edit, unsigned depth) {
    LLVMTypeRef pointee = nested_type(edit, depth + 1);
    return LLVMPointerType(pointee, random_space(edit));
}

static LLVMTypeRef scalar_type(IrEdit *edit, unsigned depth) {
    if (depth < NESTING_MAX && !edit_is_shader(edit) && random_one_in(edit->random, 8))
        return pointer_type(edit, depth);
    return random_percent(edit->random, 60) ? random_integer_type(edit) : random_float_type(edit);
}

static LLVMTypeRef aggregate_type(IrEdit *edit, unsigned depth) {
    Random *random = edit->random;
    if (random_one_in(random, 2)) {
        LLVMTypeRef element = nested_type(edit, depth + 1);
        return LLVMArrayType(element, choose_array_length(random));
    }
    LLVMTypeRef members[MEMBERS_MAX];
    unsigned count = random_one_in(random, 12) ? 0 : 1 + random_below(random, MEMBERS_MAX);
    for (unsigned index = 0; index < count; index++)
        members[index] = nested_type(edit, depth + 1);
    bool packed = random_one_in(random, 6);
    if (random_one_in(random, 2))
        return LLVMStructTypeInContext(edit->context, members, count, packed);
    LLVMTypeRef named = LLVMStructCreateNamed(edit->context, "struct.S");
    if (count > 0 && !edit_is_shader(edit) && random_one_in(random, 6))
        members[count - 1] = LLVMPointerType(named, random_space(edit));
    LLVMStructSetBody(named, members, count, packed);
    return named;
}

static LLVMTypeRef nested_type(IrEdit *edit, unsigned depth) {
    if (depth < NESTING_MAX && random_one_in(edit->random, 5))
        return aggregate_type(edit, depth);
    LLVMTypeRef scalar = scalar_type(edit, depth);
    return type_with_lanes(scalar, random_lanes(edit));
}

LLVMTypeRef random_scalar_type(IrEdit *edit) {
    return scalar_type(edit, 0);
}

LLVMTypeRef random_aggregate_type(IrEdit *edit) {
    return aggregate_type(edit, 0);
}

static bool has_data_result(LLVMValueRef instruction) {
    return LLVMTypeIsSized(LLVMTypeOf(instruction)) && !type_is_handle(LLVMTypeOf(instruction));
}

LLVMTypeRef random_type(IrEdit *edit) {
    LLVMValueRef model =
        random_one_in(edit->random, 3) ? edit_pick_instruction(edit, has_data_result) : NULL;
    return model ? LLVMTypeOf(model) : nested_type(edit, 0);
}

LLVMTypeRef random_function_type(IrEdit *edit) {
    LLVMTypeRef parameters[MEMBERS_MAX];
    unsigned count = random_below(edit->random, MEMBERS_MAX);
    for (unsigned index = 0; index < count; index++)
        parameters[index] = random_type(edit);
    LLVMTypeRef result =
        random_one_in(edit->random, 3) ? LLVMVoidTypeInContext(edit->context) : random_type(edit);
    return LLVMFunctionType(result, parameters, count, false);
}
