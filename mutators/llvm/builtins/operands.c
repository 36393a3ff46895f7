#include "mutators/llvm/builtins/operands.h"

#include "base/memory.h"
#include "mutators/ir/choices.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/calls.h"

enum {
    // The bits of Memory Semantics that name memories, not an order; and those of OpenCL's.
    SEMANTICS_MEMORIES = 0x1fc0,
    OPENCL_MEMORIES = 0x380,
    IMAGE_EXTENSIONS = 0x3000, // SignExtend and ZeroExtend
    VALUE_LIMIT = 64,
};

#define VALUE(number) (UINT64_C(1) << (number))
#define LITERAL(word, set)                                                                         \
    { word, "int", .values = (set), .is_literal = true }

static LLVMValueRef without_casts(LLVMValueRef value) {
    while (LLVMIsAConstantExpr(value) || LLVMIsACastInst(value))
        value = LLVMGetOperand(value, 0);
    return value;
}

static LLVMValueRef empty_function(IrEdit *edit, const char *name, LLVMTypeRef *parameters,
                                   unsigned count, LLVMTypeRef pointer) {
    return LLVMConstPointerCast(define_empty_function(edit, name, parameters, count), pointer);
}

// What Clang makes of a block that is enqueued: a kernel that takes its captures.
static LLVMValueRef block_with(IrEdit *edit, LLVMTypeRef type, unsigned local_count) {
    LLVMTypeRef parameters[] = {type, LLVMPointerType(type_integer(edit, 8), SPACE_LOCAL)};
    LLVMValueRef block =
        empty_function(edit, "__k_block_invoke_kernel", parameters, 1 + local_count, type);
    LLVMSetFunctionCallConv(without_casts(block), LLVMSPIRKERNELCallConv);
    return block;
}

static LLVMValueRef make_block(IrEdit *edit, LLVMTypeRef type) {
    return block_with(edit, type, 0);
}

static LLVMValueRef make_local_block(IrEdit *edit, LLVMTypeRef type) {
    return block_with(edit, type, 1);
}

static LLVMValueRef make_task(IrEdit *edit, LLVMTypeRef type) {
    return empty_function(edit, "task", NULL, 0, type);
}

static bool is_function(LLVMValueRef value) {
    return is_defined_function(without_casts(value));
}

// They start with their size and alignment.
static LLVMValueRef make_captures(IrEdit *edit, LLVMTypeRef type) {
    LLVMTypeRef word = type_integer(edit, 32);
    LLVMValueRef members[] = {LLVMConstInt(word, 8, false), LLVMConstInt(word, 4, false)};
    LLVMValueRef header = LLVMConstStructInContext(edit->context, members, 2, false), captures;
    if (random_one_in(edit->random, 2)) {
        captures = new_local(edit, LLVMTypeOf(header));
        for (unsigned index = 0; index < COUNT_OF(members); index++)
            LLVMBuildStore(
                edit->builder, members[index],
                LLVMBuildStructGEP2(edit->builder, LLVMTypeOf(header), captures, index, ""));
    } else {
        captures = LLVMAddGlobalInAddressSpace(edit->module, LLVMTypeOf(header),
                                               "__block_literal_global", SPACE_GLOBAL);
        LLVMSetInitializer(captures, header);
        LLVMSetGlobalConstant(captures, true);
        LLVMSetLinkage(captures, LLVMInternalLinkage);
    }
    return LLVMBuildPointerCast(edit->builder, captures, type, "");
}

static bool is_captures(LLVMValueRef value) {
    value = without_casts(value);
    if (LLVMIsAGlobalVariable(value))
        return LLVMGetInitializer(value) && LLVMIsAConstantStruct(LLVMGetInitializer(value));
    return LLVMIsAAllocaInst(value) &&
           LLVMGetTypeKind(LLVMGetAllocatedType(value)) == LLVMStructTypeKind;
}

static LLVMValueRef first_of_sizes(IrEdit *edit, unsigned count) {
    LLVMTypeRef array = LLVMArrayType(type_size(edit), count);
    LLVMValueRef zero = LLVMConstNull(type_integer(edit, 32));
    return LLVMBuildGEP2(edit->builder, array, new_local(edit, array), (LLVMValueRef[]){zero, zero},
                         2, "");
}

static LLVMValueRef make_one_size(IrEdit *edit, LLVMTypeRef type) {
    (void)type;
    return first_of_sizes(edit, 1);
}

static LLVMValueRef make_two_sizes(IrEdit *edit, LLVMTypeRef type) {
    (void)type;
    return first_of_sizes(edit, 2);
}

static LLVMValueRef make_three_sizes(IrEdit *edit, LLVMTypeRef type) {
    (void)type;
    return first_of_sizes(edit, 3);
}

static bool is_pointer_to_sizes(LLVMValueRef value) {
    return !LLVMIsNull(value) && !LLVMIsUndef(value);
}

static bool is_array_element(LLVMValueRef value) {
    return LLVMIsAGetElementPtrInst(value) &&
           LLVMGetTypeKind(LLVMGetGEPSourceElementType(value)) == LLVMArrayTypeKind;
}

static const Operand operands[] = {
    // OpenCL's. Its memory order has no consume.
    {"fence_flags", "uint", .values = 0xff},
    {"order", "int", .values = 0x3d, .mangled = "12memory_order"},
    {"load_order", "int", .values = 0x25, .mangled = "12memory_order"},
    {"store_order", "int", .values = 0x29, .mangled = "12memory_order"},
    {"failure_order", "int", .values = 0x01, .is_open = true, .mangled = "12memory_order"},
    {"memory_scope", "int", .values = 0x1f, .mangled = "12memory_scope"},
    // Normalized or not, one of five ways of addressing, and one of two filters.
    {"sampler_bits", "int", .values = 0x3ff03ff0000, .is_literal = true, .is_open = true},
    {"profiling", "int", .values = VALUE(1)},
    {"block", "char*4", .make = make_block, .accepts = is_function},
    {"local_block", "char*4", .make = make_local_block, .accepts = is_function},
    {"captures", "char*4", .make = make_captures, .accepts = is_captures},
    {"local_sizes", "size*0", .make = make_one_size, .accepts = is_array_element},
    {"two_sizes", "size*0", .make = make_two_sizes, .accepts = is_pointer_to_sizes},
    {"three_sizes", "size*0", .make = make_three_sizes, .accepts = is_pointer_to_sizes},

    // SPIR-V's.
    {"scope", "int", .values = 0x1f},
    {"group", "int", .values = 0x0c}, // Workgroup or Subgroup
    {"workgroup", "int", .values = 0x04},
    {"subgroup", "int", .values = 0x08},
    {"clock_scope", "int", .values = 0x0e},
    {"semantics", "int", .values = 0x10115, .options = SEMANTICS_MEMORIES},
    {"load_semantics", "int", .values = 0x10005, .options = SEMANTICS_MEMORIES},
    {"store_semantics", "int", .values = 0x10011, .options = SEMANTICS_MEMORIES},
    {"no_order", "int", .values = 0x01, .options = SEMANTICS_MEMORIES, .is_open = true},
    {"dimension", "int", .values = 0x07},
    LITERAL("scan", 0x07),
    LITERAL("clustered", 0x08),
    LITERAL("packed", 0x01),
    LITERAL("to_local", VALUE(4)),
    LITERAL("to_global", VALUE(5)),
    LITERAL("to_private", VALUE(7)),
    LITERAL("aligned", VALUE(2) | VALUE(3) | VALUE(6)),
    LITERAL("rounding", 0x0f),
    {"lod", "int", .values = VALUE(2), .options = IMAGE_EXTENSIONS, .is_literal = true},
    {"task", "char*0", .make = make_task, .accepts = is_function},

    // Constants of which any value is right, or of which the tables do not know the range.
    {"literal", "int", .values = 0x1ff, .is_literal = true, .is_open = true},
    {"power", "uint", .values = 0x10116, .is_literal = true, .is_open = true},
    {"bit", "int", .values = 0x03, .is_literal = true, .is_open = true},
    {"zero", "int", .values = VALUE(0), .is_literal = true, .is_open = true},
    {"one", "int", .values = VALUE(1), .is_literal = true, .is_open = true},
    {"two", "int", .values = VALUE(2), .is_literal = true, .is_open = true},
    {"four", "int", .values = VALUE(4), .is_literal = true, .is_open = true},
};

const Operand *operand_named(Bytes word) {
    for (size_t index = 0; index < COUNT_OF(operands); index++)
        if (bytes_equal(word, bytes_of_text(operands[index].word)))
            return &operands[index];
    return NULL;
}

LLVMValueRef operand_make(IrEdit *edit, const Operand *operand, LLVMTypeRef type) {
    if (operand->make)
        return operand->make(edit, type);
    unsigned options = operand->options & OPENCL_MEMORIES & (unsigned)random_next(edit->random);
    return LLVMConstInt(type, choose_bit(edit->random, operand->values) | options, false);
}

bool operand_accepts(const Operand *operand, LLVMValueRef value) {
    if (operand->accepts)
        return operand->accepts(value);
    if (!LLVMIsAConstantInt(value))
        return !operand->is_literal && !LLVMIsAConstant(value);
    uint64_t number = LLVMConstIntGetZExtValue(value) & ~(uint64_t)operand->options;
    return operand->is_open || (number < VALUE_LIMIT && (operand->values & VALUE(number)));
}
