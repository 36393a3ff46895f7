#include "mutators/llvm/restrictions.h"

#include "base/text.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/conventions.h"
#include "mutators/llvm/logical_addressing.h"
#include "mutators/llvm/signatures.h"
#include "mutators/llvm/types.h"

#include <string.h>

// Clang writes these of the backend's intrinsics for OpenCL too, and the others only for HLSL.
#define SHARED_INTRINSICS                                                                          \
    "assume expect distance length smoothstep faceforward thread.id group.id workgroup.size "      \
    "num.workgroups num.subgroups subgroup"
#define KERNEL_INTRINSICS "generic.cast global.size global.offset"
#define PIXEL_INTRINSICS "discard ddx ddy fwidth"
// GLSL.std.450 has these for 16 and 32 bits only.
#define TRANSCENDENTAL_INTRINSICS                                                                  \
    "llvm.sin llvm.cos llvm.tan llvm.asin llvm.acos llvm.atan llvm.pow llvm.exp. llvm.exp2 "       \
    "llvm.exp10 llvm.log"

// The spaces of the pointers in a type, as a set. The top bit stands for every unknown one.
static unsigned spaces_in(LLVMTypeRef type) {
    if (type_is_pointer(type)) {
        unsigned space = LLVMGetPointerAddressSpace(type);
        return 1U << (space < 31 ? space : 31);
    }
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return spaces_in(LLVMGetElementType(type));
    unsigned set = 0;
    for (unsigned index = 0; index < type_member_count(type); index++)
        set |= spaces_in(type_member(type, index));
    return set;
}

static bool holds_scalable_vector(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return holds_scalable_vector(LLVMGetElementType(type));
    for (unsigned index = 0; index < type_member_count(type); index++)
        if (holds_scalable_vector(type_member(type, index)))
            return true;
    return LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind;
}

static const char *forbidden_type(LLVMTypeRef type, Flavour flavour) {
    if (holds_scalable_vector(type))
        return "a vector is scalable, as none of SPIR-V's is";
    unsigned set = spaces_in(type);
    for (unsigned space = 0; set; space++, set >>= 1)
        if ((set & 1) && !space_exists(space, flavour))
            return flavour == FLAVOUR_SHADER ? "a shader uses an address space that Vulkan lacks"
                                             : "a kernel uses an address space that OpenCL lacks";
    bool is_composite = LLVMGetTypeKind(type) != LLVMPointerTypeKind;
    return flavour == FLAVOUR_SHADER && is_composite && spaces_in(type)
               ? "a shader keeps a pointer in a composite"
               : NULL;
}

// IR with typed pointers spells each as a pointer to an opaque struct.
static bool is_image_or_sampler(LLVMValueRef value) {
    LLVMTypeRef pointee = type_pointee(LLVMTypeOf(value));
    const char *name = pointee && LLVMGetTypeKind(pointee) == LLVMStructTypeKind
                           ? LLVMGetStructName(pointee)
                           : NULL;
    return name &&
           (text_starts_with(name, "opencl.image") || text_starts_with(name, "opencl.sampler_t"));
}

// Of an instruction or a constant expression.
static const char *forbidden_cast(LLVMValueRef value, LLVMOpcode opcode, Flavour flavour) {
    bool is_pointer_cast = opcode == LLVMBitCast || opcode == LLVMAddrSpaceCast ||
                           opcode == LLVMPtrToInt || opcode == LLVMIntToPtr;
    if (is_pointer_cast &&
        (is_image_or_sampler(value) || is_image_or_sampler(LLVMGetOperand(value, 0))))
        return "an image or a sampler is cast like a pointer";
    if (opcode == LLVMAddrSpaceCast &&
        !space_casts_to(LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(value, 0))),
                        LLVMGetPointerAddressSpace(LLVMTypeOf(value)), flavour))
        return "a pointer is cast between disjoint address spaces";
    return flavour == FLAVOUR_SHADER && (opcode == LLVMPtrToInt || opcode == LLVMIntToPtr)
               ? "a shader converts between a pointer and an integer"
               : NULL;
}

static const char *forbidden_operand(LLVMValueRef value, Flavour flavour) {
    const char *reason = forbidden_type(LLVMTypeOf(value), flavour);
    if (flavour == FLAVOUR_SHADER && LLVMIsAGlobalAlias(value) &&
        LLVMIsAFunction(LLVMAliasGetAliasee(value)))
        return "a shader takes the address of a function";
    if (reason || !LLVMIsAConstant(value) || LLVMIsAGlobalValue(value))
        return reason;
    if (LLVMIsAConstantPointerNull(value) && is_image_or_sampler(value))
        return "an image or a sampler is null";
    if (flavour == FLAVOUR_SHADER && LLVMIsAConstantPointerNull(value))
        return "a shader uses a null pointer";
    if (LLVMIsAConstantExpr(value))
        reason = forbidden_cast(value, LLVMGetConstOpcode(value), flavour);
    for (int index = 0; index < LLVMGetNumOperands(value) && !reason; index++)
        reason = forbidden_operand(LLVMGetOperand(value, (unsigned)index), flavour);
    return reason;
}

static bool is_read_only(LLVMValueRef pointer) {
    return space_is_read_only(LLVMGetPointerAddressSpace(LLVMTypeOf(pointer))) ||
           (LLVMIsAGlobalVariable(pointer) && LLVMIsGlobalConstant(pointer));
}

// NULL if the instruction writes no memory.
static LLVMValueRef written_pointer(LLVMValueRef instruction) {
    if (LLVMIsAStoreInst(instruction))
        return LLVMGetOperand(instruction, 1);
    bool writes = LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction) ||
                  LLVMIsAMemIntrinsic(instruction);
    return writes ? LLVMGetOperand(instruction, 0) : NULL;
}

// NULL if the instruction is not atomic.
static LLVMValueRef atomic_pointer(LLVMValueRef instruction) {
    bool is_load = LLVMIsALoadInst(instruction);
    if (is_load || LLVMIsAStoreInst(instruction))
        return LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic
                   ? NULL
                   : LLVMGetOperand(instruction, is_load ? 0 : 1);
    return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction)
               ? LLVMGetOperand(instruction, 0)
               : NULL;
}

// Whether it may be the address of a function. The depth ends a cycle of phis.
static bool leads_to_function(LLVMValueRef pointer, unsigned depth) {
    if (LLVMIsAFunction(pointer))
        return true;
    bool is_derived = LLVMIsAGlobalAlias(pointer) || LLVMIsAConstantExpr(pointer) ||
                      LLVMIsACastInst(pointer) || LLVMIsAGetElementPtrInst(pointer) ||
                      LLVMIsASelectInst(pointer) || LLVMIsAPHINode(pointer);
    for (int index = 0; is_derived && depth > 0 && index < LLVMGetNumOperands(pointer); index++) {
        LLVMValueRef operand = LLVMGetOperand(pointer, (unsigned)index);
        if (type_is_pointer(LLVMTypeOf(operand)) && leads_to_function(operand, depth - 1))
            return true;
    }
    return false;
}

static const char *forbidden_access(LLVMValueRef instruction) {
    enum { DEPTH = 4 };
    LLVMValueRef written = written_pointer(instruction), atomic = atomic_pointer(instruction);
    LLVMValueRef accessed = LLVMIsALoadInst(instruction) ? LLVMGetOperand(instruction, 0) : written;
    if (accessed && leads_to_function(accessed, DEPTH))
        return "a function is accessed like memory";
    if (written && is_read_only(written))
        return "read-only memory is written";
    if (atomic && space_is_read_only(LLVMGetPointerAddressSpace(LLVMTypeOf(atomic))))
        return "read-only memory gets an atomic access";
    return LLVMIsAAllocaInst(instruction) && LLVMIsUndef(LLVMGetOperand(instruction, 0))
               ? "an undefined amount of memory is allocated"
               : NULL;
}

static bool points_to_one_invocations_memory(LLVMTypeRef type) {
    return spaces_in(type) & (SPACE_BIT(FUNCTION) | SPACE_BIT(PRIVATE));
}

static const char *forbidden_in_shader(LLVMValueRef instruction) {
    LLVMValueRef atomic = atomic_pointer(instruction);
    if (atomic && points_to_one_invocations_memory(LLVMTypeOf(atomic)))
        return "a shader makes an atomic access to private memory";
    if (LLVMIsAAllocaInst(instruction) && !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)))
        return "a shader allocates an array of variable length";
    if (LLVMIsAICmpInst(instruction) && type_is_pointer(LLVMTypeOf(LLVMGetOperand(instruction, 0))))
        return "a shader compares pointers";
    return is_call(instruction) && !LLVMIsAFunction(LLVMGetCalledValue(instruction))
               ? "a shader calls through a pointer"
               : logical_addressing_forbids(instruction);
}

static const char *forbidden_instruction(LLVMValueRef instruction, Flavour flavour) {
    const char *reason = forbidden_type(LLVMTypeOf(instruction), flavour);
    if (!reason && LLVMIsAAllocaInst(instruction))
        reason = forbidden_type(LLVMGetAllocatedType(instruction), flavour);
    if (!reason)
        reason = forbidden_cast(instruction, LLVMGetInstructionOpcode(instruction), flavour);
    for (int index = 0; index < LLVMGetNumOperands(instruction) && !reason; index++)
        reason = forbidden_operand(LLVMGetOperand(instruction, (unsigned)index), flavour);
    if (!reason && flavour == FLAVOUR_SHADER)
        reason = forbidden_in_shader(instruction);
    return reason ? reason : forbidden_access(instruction);
}

static const char *forbidden_body(LLVMValueRef function, Flavour flavour) {
    const char *reason = NULL;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block && !reason;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef each = LLVMGetFirstInstruction(block); each && !reason;
             each = LLVMGetNextInstruction(each))
            reason = forbidden_instruction(each, flavour);
    return reason;
}

static bool holds_workgroup_address(LLVMValueRef constant) {
    if (LLVMIsAGlobalValue(constant))
        return LLVMGetPointerAddressSpace(LLVMTypeOf(constant)) == SPACE_LOCAL;
    for (int index = 0; index < LLVMGetNumOperands(constant); index++)
        if (holds_workgroup_address(LLVMGetOperand(constant, (unsigned)index)))
            return true;
    return false;
}

static const char *forbidden_variable(LLVMValueRef variable, Flavour flavour) {
    if (!is_addressable(variable))
        return NULL;
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    LLVMValueRef initializer = LLVMGetInitializer(variable);
    const char *reason = forbidden_type(LLVMTypeOf(variable), flavour);
    if (!reason)
        reason =
            initializer ? forbidden_operand(initializer, flavour) : forbidden_type(type, flavour);
    if (reason)
        return reason;
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(variable));
    if (space == SPACE_GENERIC)
        return "a variable is in the generic address space";
    if (space == SPACE_LOCAL && initializer && !LLVMIsUndef(initializer) &&
        !LLVMIsNull(initializer))
        return "a variable in workgroup memory has an initializer";
    if (initializer && holds_workgroup_address(initializer))
        return "an initializer holds an address in workgroup memory, which is no constant";
    if (flavour == FLAVOUR_SHADER && holds_runtime_array(type) &&
        !space_is_in(space, SPACE_BIT(STORAGE_BUFFER) | SPACE_BIT(UNIFORM)))
        return STRAY_RUNTIME_ARRAY;
    return flavour == FLAVOUR_SHADER && spaces_in(type) ? "a shader keeps a pointer in a global"
                                                        : NULL;
}

// "" if the function is no shader's entry point.
static Bytes shader_stage(LLVMValueRef function) {
    LLVMAttributeRef stage =
        LLVMGetStringAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                      SHADER_ATTRIBUTE, strlen(SHADER_ATTRIBUTE));
    unsigned length = 0;
    const char *value = stage ? LLVMGetStringAttributeValue(stage, &length) : "";
    return (Bytes){(const uint8_t *)value, length};
}

static bool has_pixel_shader(LLVMModuleRef module) {
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each))
        if (bytes_equal(shader_stage(each), bytes_of_text("pixel")))
            return true;
    return false;
}

static bool starts_with_any(const char *name, const char *prefixes) {
    for (const char *prefix = prefixes; *prefix; prefix += *prefix == ' ') {
        size_t length = strcspn(prefix, " ");
        if (strncmp(name, prefix, length) == 0)
            return true;
        prefix += length;
    }
    return false;
}

static const char *forbidden_intrinsic(LLVMValueRef function, Flavour flavour) {
    static const char prefix[] = "llvm.spv.";
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    LLVMTypeRef first = LLVMCountParams(function) ? LLVMTypeOf(LLVMGetParam(function, 0)) : NULL;
    if (flavour == FLAVOUR_SHADER && first && type_bits(type_scalar(first)) > 32 && length > 0 &&
        starts_with_any(name, TRANSCENDENTAL_INTRINSICS))
        return "a shader calls a transcendental function of doubles";
    if (length == 0 || !text_starts_with(name, prefix))
        return NULL;
    name += strlen(prefix);
    if (flavour != FLAVOUR_SHADER)
        return starts_with_any(name, SHARED_INTRINSICS " " KERNEL_INTRINSICS)
                   ? NULL
                   : "a kernel calls an intrinsic of shaders";
    if (starts_with_any(name, KERNEL_INTRINSICS))
        return "a shader calls an intrinsic of kernels";
    return starts_with_any(name, PIXEL_INTRINSICS) &&
                   !has_pixel_shader(LLVMGetGlobalParent(function))
               ? "an intrinsic of pixel shaders is called in another stage"
               : NULL;
}

static bool is_variadic(LLVMValueRef function) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    return LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)) && is_plain_function(function) &&
           !(length && strstr(name, "printf"));
}

static bool qualifies_value_like_pointer(LLVMValueRef function) {
    LLVMValueRef node = function_metadata(function, "kernel_arg_type_qual");
    unsigned count = node ? LLVMGetMDNodeNumOperands(node) : 0;
    for (unsigned index = 0; index < count && index < LLVMCountParams(function); index++) {
        LLVMValueRef operand = LLVMGetOperand(node, index);
        unsigned length = 0;
        const char *text = operand ? LLVMGetMDString(operand, &length) : NULL;
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, index));
        if (length > 0 &&
            !bytes_equal((Bytes){(const uint8_t *)text, length}, bytes_of_text("const")) &&
            LLVMGetTypeKind(type) != LLVMPointerTypeKind && !type_is_handle(type))
            return true;
    }
    return false;
}

static const char *forbidden_function(LLVMValueRef function, Flavour flavour) {
    bool is_entry = LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv;
    bool is_shader = shader_stage(function).size > 0;
    if (flavour != FLAVOUR_SHADER && is_shader)
        return "a shader's entry point is under an OpenCL triple";
    if (flavour == FLAVOUR_SHADER && is_entry)
        return "a kernel is under a Vulkan triple";
    if (flavour == FLAVOUR_SHADER && is_kernel_builtin(function))
        return "a shader calls a builtin of OpenCL";
    if (is_variadic(function))
        return "a function other than printf is variadic, as none may be in a kernel or shader";
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (is_shader && (LLVMCountParams(function) || LLVMGetTypeKind(result) != LLVMVoidTypeKind))
        return "a shader's entry point has a parameter or a result";
    if (qualifies_value_like_pointer(function))
        return "a kernel's argument is volatile, restrict or a pipe, and no pointer";
    if (flavour == FLAVOUR_SHADER && !LLVMGetIntrinsicID(function) &&
        points_to_one_invocations_memory(result))
        return "a shader returns a pointer to private memory";
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_called = is_call(user) && LLVMGetCalledValue(user) == function;
        if (flavour == FLAVOUR_SHADER && !is_called &&
            (LLVMIsAInstruction(user) || LLVMIsAGlobalAlias(user)))
            return "a shader takes the address of a function";
        if (is_shader && is_called)
            return "a shader's entry point is called";
    }
    const char *reason = forbidden_intrinsic(function, flavour);
    if (!reason)
        reason = forbidden_type(result, flavour);
    for (LLVMValueRef each = LLVMGetFirstParam(function); each && !reason;
         each = LLVMGetNextParam(each))
        reason = forbidden_type(LLVMTypeOf(each), flavour);
    return reason;
}

static const char *forbidden_under(LLVMModuleRef module, TripleKind triple) {
    Flavour flavour = triple.flavour;
    const char *reason = llvm_breaks_conventions(module, triple);
    for (LLVMValueRef each = LLVMGetFirstGlobal(module); each && !reason;
         each = LLVMGetNextGlobal(each))
        reason = forbidden_variable(each, flavour);
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each && !reason;
         each = LLVMGetNextFunction(each)) {
        reason = forbidden_function(each, flavour);
        if (!reason)
            reason = forbidden_body(each, flavour);
    }
    return reason;
}

// A builtin stands for an instruction, so all that a program can do with it is to call it.
static const char *treated_as_function(LLVMValueRef builtin) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(builtin, &length);
    if (memchr(name, '.', length))
        return "a builtin's name has a suffix";
    if (LLVMGetFunctionCallConv(builtin) == LLVMSPIRKERNELCallConv)
        return "a builtin is declared as a kernel";
    for (LLVMUseRef use = LLVMGetFirstUse(builtin); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (is_call(user) && LLVMGetCalledValue(user) == builtin &&
            LLVMGetCalledFunctionType(user) != LLVMGlobalGetValueType(builtin))
            return "a builtin is called with other types than it has";
    }
    return is_used_as_value(builtin) ? "the address of a builtin is taken" : NULL;
}

static const char *misused_builtin(LLVMValueRef function, TripleKind triple) {
    if (is_own_overload(function))
        return NULL;
    const char *reason = builtin_misuse(function, triple.size_bits);
    return !reason && is_named_like_builtin(function) ? treated_as_function(function) : reason;
}

const char *llvm_triple_forbids(LLVMModuleRef module) {
    TripleKind triple = triple_kind(LLVMGetTarget(module));
    return triple.flavour == FLAVOUR_ANY ? NULL : forbidden_under(module, triple);
}

const char *llvm_unknown_builtin(LLVMValueRef function) {
    return misused_builtin(function, triple_kind(LLVMGetTarget(LLVMGetGlobalParent(function))));
}

const char *llvm_breaks_restrictions(LLVMModuleRef module, TripleKind triple) {
    const char *reason = forbidden_under(module, triple);
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each && !reason;
         each = LLVMGetNextFunction(each))
        reason = misused_builtin(each, triple);
    return reason;
}
