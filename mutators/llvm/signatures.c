#include "mutators/llvm/signatures.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/ir/choices.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/calls.h"

#include <stdlib.h>
#include <string.h>

#define REAL_LETTERS "FfVDQPp"
#define INTEGER_LETTERS "IeWERJq"
#define POINTER_LETTERS "PJpq"
#define VECTOR_LETTERS "VWC"
#define ANY_LENGTH_LETTERS "DE"

enum {
    OPENCL_LANES = LANES_SCALAR | LANES(2) | LANES(3) | LANES(4) | LANES(8) | LANES(16),
    WRITABLE_SPACES =
        SPACE_BIT(FUNCTION) | SPACE_BIT(GLOBAL) | SPACE_BIT(LOCAL) | SPACE_BIT(GENERIC),
    // The bits of Memory Semantics that name memories, not an order.
    SEMANTICS_MEMORIES = 0x1fc0,
};

typedef struct {
    char letter;
    bool is_literal;  // the instruction holds the value itself, so it must be a constant
    unsigned values;  // a bit for each
    unsigned options; // bits that may be added to a value
} Enumeration;

static const Enumeration enumerations[] = {
    {'K', .values = 0xff}, // OpenCL's fence flags
    {'O', .values = 0x3d}, // its memory order, which has no consume
    {'s', .values = 0x1f}, // its memory scope
    {'S', .values = 0x1f}, // Scope, of memory
    {'X', .values = 0x0c}, // Scope, of execution: Workgroup or Subgroup
    {'U', .values = 0x08}, // that of a non-uniform operation: Subgroup
    {'Y', .values = 0x10115, .options = SEMANTICS_MEMORIES}, // Memory Semantics
    {'A', .values = 0x10005, .options = SEMANTICS_MEMORIES}, // that of a load, which cannot release
    {'G', .values = 0x07, .is_literal = true},               // a reduction or a scan
    {'H', .values = 0x08, .is_literal = true},               // a clustered reduction
    {'y', .values = 0x10116, .is_literal = true},            // its cluster size
    {'u', .values = 0x01, .is_literal = true},               // Packed Vector Format
    {'x', .values = 0x07},                                   // a dimension
    {'n', .values = 0x01, .is_literal = true, .options = UINT32_MAX}, // a SpecId
};

static const Enumeration *enumeration_of(char letter) {
    for (size_t index = 0; index < COUNT_OF(enumerations); index++)
        if (enumerations[index].letter == letter)
            return &enumerations[index];
    return NULL;
}

static LLVMTypeRef bound_scalar(const Binding *binding, char letter) {
    LLVMContextRef context = LLVMGetTypeContext(binding->real);
    if (strchr(REAL_LETTERS, letter))
        return binding->real;
    if (strchr(INTEGER_LETTERS, letter))
        return binding->integer;
    if (letter == 'M')
        return LLVMIntTypeInContext(context, type_bits(binding->real));
    if (letter == 'r')
        return LLVMFloatTypeInContext(context);
    if (letter == 'v')
        return LLVMVoidTypeInContext(context);
    bool is_long = letter == 'l' || (letter == 'z' && binding->size_bits != 32);
    return LLVMIntTypeInContext(context, is_long ? 64 : strchr("BCb", letter) ? 1 : 32);
}

LLVMTypeRef bound_type(Binding *binding, char letter) {
    LLVMTypeRef type = bound_scalar(binding, letter);
    if (strchr("QR", letter))
        return LLVMVectorType(type, 4);
    if (strchr(VECTOR_LETTERS ANY_LENGTH_LETTERS, letter))
        return LLVMVectorType(type, binding->lanes ? binding->lanes : 4);
    if (strchr("FIBNMPJ", letter))
        type = type_with_lanes(type, binding->lanes);
    if (!strchr(POINTER_LETTERS, letter))
        return type;
    binding->pointee = type;
    return LLVMPointerType(type, binding->address_space);
}

// 0 for a type that OpenCL does not have.
static unsigned scalar_bit(LLVMTypeRef scalar) {
    switch (LLVMGetTypeKind(scalar)) {
    case LLVMHalfTypeKind:
        return TYPE_HALF;
    case LLVMFloatTypeKind:
        return TYPE_FLOAT;
    case LLVMDoubleTypeKind:
        return TYPE_DOUBLE;
    case LLVMIntegerTypeKind:
        for (unsigned bit = TYPE_I8, width = 8; bit <= TYPE_I64; bit *= 2, width *= 2)
            if (type_bits(scalar) == width)
                return bit;
        return 0;
    default:
        return 0;
    }
}

static bool has_scalar(const Family *family, const char *letters, LLVMTypeRef scalar) {
    return !strpbrk(family->types, letters) ||
           (scalar_bit(scalar) & (family->scalars ? family->scalars : UINT32_MAX));
}

static bool has_lanes(const Family *family, unsigned lanes) {
    unsigned set = family->lanes ? family->lanes : OPENCL_LANES;
    if (strpbrk(family->types, VECTOR_LETTERS))
        set &= ~LANES_SCALAR;
    return lanes <= 16 && (set & LANES(lanes));
}

static unsigned family_spaces(const Family *family) {
    return family->spaces ? family->spaces : WRITABLE_SPACES;
}

Binding random_family_binding(IrEdit *edit, const Family *family) {
    Binding binding = {.address_space = choose_bit(edit->random, family_spaces(family)),
                       .size_bits = edit->triple.size_bits};
    do
        binding.real = random_float_type(edit);
    while (!has_scalar(family, REAL_LETTERS, binding.real));
    do
        binding.integer = binding.pointee = random_integer_type(edit);
    while (!has_scalar(family, INTEGER_LETTERS, binding.integer));
    do
        binding.lanes = random_lanes(edit);
    while (!has_lanes(family, binding.lanes));
    return binding;
}

// A specialization constant's default follows its SpecId.
bool takes_constant(const char *letters, size_t index) {
    return enumeration_of(letters[index]) || letters[index - 1] == 'n';
}

LLVMValueRef random_builtin_constant(IrEdit *edit, char letter, LLVMTypeRef type) {
    const Enumeration *enumeration = enumeration_of(letter);
    if (!enumeration)
        return type_is_float(type) ? LLVMConstReal(type, random_below(edit->random, 4))
                                   : LLVMConstInt(type, random_below(edit->random, 2), false);
    unsigned value = choose_bit(edit->random, enumeration->values);
    // Subgroup, Workgroup and CrossWorkgroup memory are OpenCL's.
    unsigned options = enumeration->options & 0x380 & random_below(edit->random, 0x400);
    return LLVMConstInt(type, value | options, false);
}

static bool is_allowed_argument(LLVMValueRef argument, char letter) {
    const Enumeration *enumeration = enumeration_of(letter);
    if (!enumeration)
        return LLVMIsAConstantInt(argument) || LLVMIsAConstantFP(argument);
    if (!LLVMIsAConstantInt(argument))
        return !enumeration->is_literal && !LLVMIsAConstant(argument);
    uint64_t value = LLVMConstIntGetZExtValue(argument) & ~(uint64_t)enumeration->options;
    return value < 32 && (enumeration->values >> value & 1);
}

static bool has_allowed_arguments(LLVMValueRef function, const char *letters) {
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!is_call(call) || LLVMGetCalledValue(call) != function ||
            LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(function))
            continue;
        for (unsigned index = 1; letters[index]; index++)
            if (takes_constant(letters, index) &&
                !is_allowed_argument(LLVMGetOperand(call, index - 1), letters[index]))
                return false;
    }
    return true;
}

static bool fits(Binding binding, char letter, LLVMTypeRef type) {
    if (letter == 'z' && !binding.size_bits)
        binding.size_bits = type_bits(type);
    if (strchr(ANY_LENGTH_LETTERS, letter))
        binding.lanes = type_lanes(type);
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        binding.address_space = LLVMGetPointerAddressSpace(type);
    return type == bound_type(&binding, letter);
}

// Reads the binding off the types, and checks that it gives them back.
static bool has_signature(const Family *family, const LLVMTypeRef *types, unsigned size_bits) {
    const char *letters = family->types;
    LLVMContextRef context = LLVMGetTypeContext(types[0]);
    Binding binding = {.real = LLVMFloatTypeInContext(context),
                       .integer =
                           LLVMIntTypeInContext(context, family->scalars == TYPE_I8 ? 8 : 32),
                       .size_bits = size_bits};
    for (size_t index = 0; letters[index]; index++) {
        LLVMTypeRef type = type_pointee(types[index]) ? type_pointee(types[index]) : types[index];
        LLVMTypeRef scalar = type_scalar(type);
        if (strchr(REAL_LETTERS, letters[index]) && type_is_float(scalar))
            binding.real = scalar;
        if (strchr(INTEGER_LETTERS, letters[index]) && type_is_integer(scalar))
            binding.integer = scalar;
        if (type_lanes(type))
            binding.lanes = type_lanes(type);
    }
    for (size_t index = 0; letters[index]; index++)
        if (!fits(binding, letters[index], types[index]))
            return false;
    const char *pointer = strpbrk(letters, POINTER_LETTERS);
    return has_scalar(family, REAL_LETTERS, binding.real) &&
           has_scalar(family, INTEGER_LETTERS, binding.integer) &&
           has_lanes(family, binding.lanes) &&
           (!pointer ||
            space_is_in(space_as_opencl(LLVMGetPointerAddressSpace(types[pointer - letters])),
                        family_spaces(family)));
}

static bool is_listed(const char *names, Bytes name) {
    for (const char *member = names; *member; member += *member == ' ') {
        size_t length = strcspn(member, " ");
        if (bytes_equal(name, (Bytes){(const uint8_t *)member, length}))
            return true;
        member += length;
    }
    return false;
}

// Empty for a kernel's definition, whose name is the program's to choose.
static Bytes plain_name(LLVMValueRef function) {
    if (!LLVMIsDeclaration(function) && LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv)
        return bytes_of_text("");
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    if (length > 0 && text_starts_with(name, "_Z")) {
        char *start = NULL;
        size_t stated = strtoul(name + strlen("_Z"), &start, 10);
        return (Bytes){(const uint8_t *)start, strnlen(start, stated)};
    }
    return (Bytes){(const uint8_t *)name, length};
}

bool is_named_like_builtin(LLVMValueRef function) {
    Bytes name = plain_name(function);
    for (size_t index = 0; index < builtin_family_count; index++)
        if (is_listed(builtin_families[index].names, name))
            return true;
    return false;
}

bool is_image_builtin(LLVMValueRef function) {
    return LLVMIsDeclaration(function) &&
           is_listed("read_imagef read_imageh read_imagei read_imageui write_imagef write_imageh "
                     "write_imagei write_imageui get_image_width get_image_height get_image_depth "
                     "get_image_dim get_image_array_size",
                     plain_name(function));
}

bool is_kernel_builtin(LLVMValueRef function) {
    Bytes name = plain_name(function);
    const char *text = name.size ? (const char *)name.data : "";
    if (!LLVMIsDeclaration(function))
        return false;
    if (!text_starts_with(text, "__spirv_"))
        return is_named_like_builtin(function) || is_image_builtin(function);
    return text_starts_with(text, "__spirv_ocl_") ||
           is_listed("__spirv_SignBitSet __spirv_SatConvertSToU_Ruint __spirv_GroupIAdd "
                     "__spirv_GroupSMin",
                     name);
}

bool is_own_overload(LLVMValueRef function) {
    bool is_own = !LLVMIsDeclaration(function);
    for (LLVMValueRef each = LLVMGetFirstParam(function); each; each = LLVMGetNextParam(each)) {
        LLVMTypeRef pointee = type_pointee(LLVMTypeOf(each));
        is_own |= LLVMGetTypeKind(pointee ? pointee : LLVMTypeOf(each)) == LLVMStructTypeKind;
    }
    return is_own && is_named_like_builtin(function);
}

const char *builtin_misuse(LLVMValueRef function, unsigned size_bits) {
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    LLVMTypeRef types[PARAMETERS_MAX] = {LLVMGetReturnType(type)};
    size_t count = 1 + LLVMCountParamTypes(type);
    if (count <= PARAMETERS_MAX)
        LLVMGetParamTypes(type, types + 1);
    Bytes name = plain_name(function);
    const char *reason = NULL;
    for (size_t index = 0; index < builtin_family_count; index++) {
        const Family *family = &builtin_families[index];
        if (!is_listed(family->names, name))
            continue;
        if (strlen(family->types) == count && has_signature(family, types, size_bits))
            return has_allowed_arguments(function, family->types)
                       ? NULL
                       : "a builtin gets a scope, order or other constant that it does not take";
        reason = "a function only shares its name with a builtin";
    }
    return reason;
}
