#include "mutators/llvm/logical_addressing.h"

#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/values.h"

static bool is_array(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind;
}

bool holds_runtime_array(LLVMTypeRef type) {
    if (is_array(type))
        return type_member_count(type) == 0 || holds_runtime_array(type_member(type, 0));
    for (unsigned index = 0; index < type_member_count(type); index++)
        if (holds_runtime_array(type_member(type, index)))
            return true;
    return false;
}

// Variable pointers lead only to workgroup memory and storage buffers.
static bool is_fixed_pointer(LLVMTypeRef type) {
    return type_is_pointer(type) && !space_is_in(LLVMGetPointerAddressSpace(type),
                                                 SPACE_BIT(LOCAL) | SPACE_BIT(STORAGE_BUFFER));
}

// NULL unless it is an array, a struct or a vector with members.
static LLVMTypeRef first_member(LLVMTypeRef type) {
    return is_array(type) || type_lanes(type) || type_member_count(type) ? type_member(type, 0)
                                                                         : NULL;
}

static bool starts_with_type(LLVMTypeRef object, LLVMTypeRef part) {
    return object && (object == part || starts_with_type(first_member(object), part));
}

// A number may also be read as another of its width, and a vector as its first lanes.
static bool can_access_as(LLVMTypeRef object, LLVMTypeRef type) {
    if (!object)
        return false;
    return object == type || (type_bits(type) && type_bits(type) == type_bits(object)) ||
           (type_scalar(type) == type_scalar(object) && type_lanes(type) < type_lanes(object)) ||
           can_access_as(first_member(object), type);
}

static bool is_byte(LLVMTypeRef type) {
    return type == LLVMInt8TypeInContext(LLVMGetTypeContext(type));
}

// NULL if the IR does not say. The optimizer spells any constant offset in bytes.
static LLVMTypeRef object_type(LLVMValueRef pointer) {
    if (!LLVMIsAGetElementPtrInst(pointer))
        return variable_type(pointer);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(pointer);
    if (is_byte(type))
        return NULL;
    for (unsigned index = 2; index < (unsigned)LLVMGetNumOperands(pointer); index++) {
        LLVMValueRef member = LLVMGetOperand(pointer, index);
        type = type_member(
            type, LLVMIsAConstantInt(member) ? (unsigned)LLVMConstIntGetZExtValue(member) : 0);
    }
    return type;
}

// Clang keeps each parameter in such a variable, and the backend promotes it to a register.
static bool is_local_copy(LLVMValueRef pointer) {
    if (!LLVMIsAAllocaInst(pointer))
        return false;
    unsigned stores = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_store = LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer;
        if ((!is_store && !LLVMIsALoadInst(user)) || LLVMGetVolatile(user))
            return false;
        stores += is_store;
    }
    return stores == 1;
}

static const char *forbidden_access(LLVMValueRef pointer, LLVMTypeRef type) {
    if (is_fixed_pointer(type) && !is_local_copy(pointer))
        return "a shader keeps a pointer in memory, and it is no variable pointer";
    LLVMTypeRef object = object_type(pointer);
    return object && !can_access_as(object, type) ? "a shader accesses an object as another type"
                                                  : NULL;
}

static const char *forbidden_offset(LLVMValueRef address) {
    if (type_lanes(LLVMTypeOf(address)))
        return "a shader makes a vector of pointers";
    LLVMValueRef base = LLVMGetOperand(address, 0);
    LLVMTypeRef object = object_type(base), source = LLVMGetGEPSourceElementType(address);
    if (!object || LLVMGetNumOperands(address) < 2)
        return NULL;
    LLVMValueRef step = LLVMGetOperand(address, 1);
    if (is_byte(source) && LLVMIsAConstantInt(step) && first_member(object))
        return NULL;
    if (!starts_with_type(object, source))
        return "a shader indexes an object as another type";
    return object == source && variable_type(base) && !LLVMIsNull(step)
               ? "a shader steps a pointer out of its variable"
               : NULL;
}

static const char *forbidden_copy_or_fill(LLVMValueRef call) {
    LLVMValueRef source = LLVMGetOperand(call, 1);
    if (!LLVMIsAConstantInt(LLVMGetOperand(call, 2)) ||
        (LLVMIsAMemSetInst(call) && !LLVMIsAConstantInt(source)))
        return "a shader copies or fills memory byte by byte";
    LLVMTypeRef to = object_type(LLVMGetOperand(call, 0)), from = object_type(source);
    return to && from && !starts_with_type(to, from) && !starts_with_type(from, to)
               ? "a shader copies between objects of different types"
               : NULL;
}

static const char *forbidden_operands(LLVMValueRef instruction) {
    enum {
        UNPASSABLE_SPACES =
            SPACE_BIT(INPUT) | SPACE_BIT(OUTPUT) | SPACE_BIT(UNIFORM) | SPACE_BIT(PUSH_CONSTANT)
    };
    bool is_plain_call = is_call(instruction) && !LLVMIsAIntrinsicInst(instruction);
    for (unsigned index = 0; index < (unsigned)LLVMGetNumOperands(instruction); index++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, index);
        LLVMTypeRef type = LLVMTypeOf(operand);
        if (LLVMIsUndef(operand) && (type_is_pointer(type) || type_is_handle(type)))
            return "a shader uses an undefined pointer or resource";
        if (is_plain_call && is_fixed_pointer(type) && LLVMIsAGetElementPtrInst(operand))
            return "a shader passes a pointer to a part of a variable";
        if (is_plain_call && type_is_pointer(type) &&
            space_is_in(LLVMGetPointerAddressSpace(type), UNPASSABLE_SPACES))
            return "a shader passes a pointer to an input, an output or a buffer of constants";
        if (holds_runtime_array(type))
            return STRAY_RUNTIME_ARRAY;
    }
    return NULL;
}

static const char *forbidden_use_of_memory(LLVMValueRef instruction) {
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMLoad:
        return forbidden_access(LLVMGetOperand(instruction, 0), LLVMTypeOf(instruction));
    case LLVMStore:
        return forbidden_access(LLVMGetOperand(instruction, 1),
                                LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return forbidden_access(LLVMGetOperand(instruction, 0),
                                LLVMTypeOf(LLVMGetOperand(instruction, 1)));
    case LLVMAlloca:
        return forbidden_access(instruction, LLVMGetAllocatedType(instruction));
    case LLVMGetElementPtr:
        return forbidden_offset(instruction);
    case LLVMPHI:
    case LLVMSelect:
        return is_fixed_pointer(LLVMTypeOf(instruction))
                   ? "a shader chooses between pointers that cannot be variable pointers"
                   : NULL;
    default:
        return LLVMIsAMemIntrinsic(instruction) ? forbidden_copy_or_fill(instruction) : NULL;
    }
}

const char *logical_addressing_forbids(LLVMValueRef instruction) {
    if (holds_runtime_array(LLVMIsAAllocaInst(instruction) ? LLVMGetAllocatedType(instruction)
                                                           : LLVMTypeOf(instruction)))
        return STRAY_RUNTIME_ARRAY;
    const char *reason = forbidden_use_of_memory(instruction);
    return reason ? reason : forbidden_operands(instruction);
}
