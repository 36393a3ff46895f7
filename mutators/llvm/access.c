// getelementptr, extraction, insertion and memory, with odd indexes, types and address spaces.
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/mutations.h"

enum { INDEXES_MAX = 5, SHUFFLE_LANES_MAX = 32 };

static LLVMValueRef random_index(IrEdit *edit) {
    LLVMTypeRef type = random_one_in(edit->random, 2)
                           ? random_integer_type(edit)
                           : type_integer(edit, 32U << random_below(edit->random, 2));
    return random_one_in(edit->random, 2) ? random_constant(edit, type)
                                          : variable_of_type(edit, type);
}

static void load_or_store(IrEdit *edit, LLVMValueRef pointer, LLVMTypeRef type) {
    Random *random = edit->random;
    bool is_read_only = space_is_read_only(LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)));
    LLVMValueRef access = is_read_only || random_one_in(random, 2)
                              ? LLVMBuildLoad2(edit->builder, type, pointer, "")
                              : LLVMBuildStore(edit->builder, value_of_type(edit, type), pointer);
    LLVMSetVolatile(access, random_one_in(random, 6));
    if (random_one_in(random, 6))
        LLVMSetAlignment(access, 1U << random_below(random, 8));
    use_value(edit, access);
}

bool insert_gep(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Random *random = edit->random;
    LLVMTypeRef source = NULL;
    LLVMValueRef pointer = random_pointer(edit, &source);
    LLVMValueRef indexes[INDEXES_MAX];
    unsigned count = 0;
    if (random_one_in(random, 12))
        indexes[count++] =
            value_of_type(edit, LLVMVectorType(type_integer(edit, 64), random_vector_length(edit)));
    else if (!random_one_in(random, 20))
        indexes[count++] =
            random_one_in(random, 2) ? LLVMConstNull(type_integer(edit, 32)) : random_index(edit);

    LLVMTypeRef reached = source;
    while (count > 0 && count < INDEXES_MAX && !random_one_in(random, 5)) {
        LLVMTypeKind kind = LLVMGetTypeKind(reached);
        unsigned member = random_below(random, type_member_count(reached));
        if (kind == LLVMStructTypeKind && type_member_count(reached) > 0)
            indexes[count++] = LLVMConstInt(type_integer(edit, 32), member, false);
        else if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind)
            indexes[count++] = random_index(edit);
        else
            break;
        reached = type_member(reached, member);
    }
    LLVMValueRef address =
        random_one_in(random, 2)
            ? LLVMBuildGEP2(edit->builder, source, pointer, indexes, count, "")
            : LLVMBuildInBoundsGEP2(edit->builder, source, pointer, indexes, count, "");
    if (type_lanes(LLVMTypeOf(address)) || random_one_in(random, 4))
        return use_value(edit, address);
    load_or_store(edit, address, reached);
    return true;
}

static LLVMValueRef random_mask(IrEdit *edit, unsigned source_lanes) {
    LLVMValueRef mask[SHUFFLE_LANES_MAX];
    LLVMTypeRef type = type_integer(edit, 32);
    unsigned count = random_vector_length(edit);
    for (unsigned index = 0; index < count; index++)
        mask[index] = random_one_in(edit->random, 8)
                          ? LLVMGetUndef(type)
                          : LLVMConstInt(type, random_below(edit->random, 2 * source_lanes), false);
    return LLVMConstVector(mask, count);
}

static bool is_vector(LLVMValueRef value) {
    return type_lanes(LLVMTypeOf(value)) > 0;
}

bool insert_vector_access(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    LLVMBuilderRef builder = edit->builder;
    LLVMValueRef vector = edit_pick(edit, available_values(edit), is_vector);
    if (!vector || random_one_in(edit->random, 2)) {
        LLVMTypeRef scalar = random_scalar_type(edit);
        vector = variable_of_type(edit, LLVMVectorType(scalar, random_vector_length(edit)));
    }
    LLVMTypeRef type = LLVMTypeOf(vector);
    if (random_one_in(edit->random, 3)) {
        LLVMValueRef other = value_of_type(edit, type);
        LLVMValueRef mask = random_mask(edit, type_lanes(type));
        return use_value(edit, LLVMBuildShuffleVector(builder, vector, other, mask, ""));
    }
    LLVMValueRef index = random_index(edit);
    if (random_one_in(edit->random, 2))
        return use_value(edit, LLVMBuildExtractElement(builder, vector, index, ""));
    LLVMValueRef element = value_of_type(edit, type_scalar(type));
    return use_value(edit, LLVMBuildInsertElement(builder, vector, element, index, ""));
}

static bool is_aggregate(LLVMValueRef value) {
    return type_member_count(LLVMTypeOf(value)) > 0;
}

bool insert_aggregate_access(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    LLVMValueRef whole = edit_pick(edit, available_values(edit), is_aggregate);
    if (!whole || random_one_in(edit->random, 2))
        whole = value_of_type(edit, random_aggregate_type(edit));
    if (!is_aggregate(whole))
        return use_value(edit, whole);
    unsigned index = random_below(edit->random, type_member_count(LLVMTypeOf(whole)));
    if (!LLVMIsAConstant(whole) && random_one_in(edit->random, 2))
        return use_value(edit, LLVMBuildExtractValue(edit->builder, whole, index, ""));
    LLVMValueRef member = variable_of_type(edit, type_member(LLVMTypeOf(whole), index));
    return use_value(edit, LLVMBuildInsertValue(edit->builder, whole, member, index, ""));
}

static LLVMValueRef build_atomic(IrEdit *edit, LLVMValueRef pointer) {
    static const LLVMAtomicOrdering orderings[] = {LLVMAtomicOrderingMonotonic,
                                                   LLVMAtomicOrderingAcquire,
                                                   LLVMAtomicOrderingSequentiallyConsistent};
    Random *random = edit->random;
    LLVMBuilderRef builder = edit->builder;
    LLVMAtomicOrdering ordering = RANDOM_ITEM(random, orderings);
    bool one_thread = random_one_in(random, 4);
    bool real = random_one_in(random, 4);
    LLVMTypeRef type =
        real ? random_float_type(edit) : type_integer(edit, 8U << random_below(random, 4));
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    pointer = LLVMBuildPointerCast(builder, pointer, LLVMPointerType(type, space), "");
    if (random_one_in(random, 5)) {
        LLVMValueRef load = LLVMBuildLoad2(builder, type, pointer, "");
        LLVMSetOrdering(load, ordering);
        return load;
    }
    LLVMValueRef value = value_of_type(edit, type);
    if (!real && random_one_in(random, 3))
        return LLVMBuildAtomicCmpXchg(builder, pointer, value, value_of_type(edit, type), ordering,
                                      LLVMAtomicOrderingMonotonic, one_thread);
    unsigned operation = real ? LLVMAtomicRMWBinOpFAdd + random_below(random, 2)
                              : random_below(random, LLVMAtomicRMWBinOpFAdd);
    return LLVMBuildAtomicRMW(builder, (LLVMAtomicRMWBinOp)operation, pointer, value, ordering,
                              one_thread);
}

bool insert_memory_access(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Random *random = edit->random;
    if (random_one_in(random, 20)) {
        LLVMBuildFence(edit->builder, LLVMAtomicOrderingAcquireRelease, random_one_in(random, 2),
                       "");
        return true;
    }
    LLVMTypeRef type = NULL;
    LLVMValueRef pointer = random_pointer(edit, &type);
    if (random_one_in(random, 3))
        return use_value(edit, build_atomic(edit, pointer));
    if (random_one_in(random, 10))
        pointer = LLVMBuildArrayAlloca(edit->builder, type, random_index(edit), "");
    load_or_store(edit, pointer, type);
    return true;
}

static bool has_index(LLVMValueRef instruction) {
    return LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction) ||
           (LLVMIsAGetElementPtrInst(instruction) && LLVMGetNumOperands(instruction) > 1);
}

bool change_index(IrEdit *edit) {
    LLVMValueRef access = edit_move_to_any(edit, has_index);
    if (!access)
        return false;
    unsigned last = (unsigned)LLVMGetNumOperands(access) - 1;
    unsigned index = LLVMIsAGetElementPtrInst(access) ? 1 + random_below(edit->random, last) : last;
    if (!operand_is_free(access, index))
        index = 1;
    unsigned lanes = type_lanes(LLVMTypeOf(LLVMGetOperand(access, index)));
    LLVMSetOperand(access, index,
                   value_of_type(edit, type_with_lanes(random_integer_type(edit), lanes)));
    return true;
}

static bool accesses_memory(LLVMValueRef instruction) {
    return LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) ||
           LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
}

bool change_address_space(IrEdit *edit) {
    LLVMValueRef access = edit_move_to_any(edit, accesses_memory);
    if (!access)
        return false;
    unsigned index = LLVMIsAStoreInst(access) ? 1 : 0;
    LLVMValueRef pointer = LLVMGetOperand(access, index);
    LLVMTypeRef pointee =
        edit->typed_pointers ? LLVMGetElementType(LLVMTypeOf(pointer)) : type_integer(edit, 8);
    unsigned space = random_cast_space(edit, LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)));
    LLVMTypeRef type = LLVMPointerType(pointee, space);
    LLVMSetOperand(access, index, LLVMBuildPointerCast(edit->builder, pointer, type, ""));
    return true;
}
