// Binary operations, comparisons and casts over unusual types.
#include "mutators/llvm/mutations.h"

static const LLVMOpcode integer_operators[] = {
    LLVMAdd, LLVMSub,  LLVMMul,  LLVMUDiv, LLVMSDiv, LLVMURem, LLVMSRem,
    LLVMShl, LLVMLShr, LLVMAShr, LLVMAnd,  LLVMOr,   LLVMXor,
};
static const LLVMOpcode float_operators[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv, LLVMFRem};

static LLVMValueRef build_binary(IrEdit *edit, LLVMValueRef left, LLVMValueRef right) {
    Random *random = edit->random;
    if (type_is_float(LLVMTypeOf(left)))
        return LLVMBuildBinOp(edit->builder, RANDOM_ITEM(random, float_operators), left, right, "");
    typedef LLVMValueRef (*Builder)(LLVMBuilderRef, LLVMValueRef, LLVMValueRef, const char *);
    static const Builder flagged[] = {LLVMBuildNSWAdd, LLVMBuildNUWAdd, LLVMBuildNSWSub,
                                      LLVMBuildNUWMul, LLVMBuildExactSDiv};
    if (random_one_in(random, 8))
        return RANDOM_ITEM(random, flagged)(edit->builder, left, right, "");
    return LLVMBuildBinOp(edit->builder, RANDOM_ITEM(random, integer_operators), left, right, "");
}

static LLVMValueRef build_compare(IrEdit *edit, LLVMValueRef left, LLVMValueRef right) {
    if (type_is_float(LLVMTypeOf(left))) {
        unsigned predicate = random_below(edit->random, LLVMRealPredicateTrue + 1);
        return LLVMBuildFCmp(edit->builder, (LLVMRealPredicate)predicate, left, right, "");
    }
    unsigned predicate = LLVMIntEQ + random_below(edit->random, LLVMIntSLE - LLVMIntEQ + 1);
    return LLVMBuildICmp(edit->builder, (LLVMIntPredicate)predicate, left, right, "");
}

static LLVMTypeRef random_number_type(IrEdit *edit, bool integer) {
    LLVMTypeRef scalar = integer ? random_integer_type(edit) : random_float_type(edit);
    return type_with_lanes(scalar, random_lanes(edit));
}

static bool insert_pair(IrEdit *edit, LLVMTypeRef type,
                        LLVMValueRef (*build)(IrEdit *, LLVMValueRef, LLVMValueRef)) {
    if (!edit_move_anywhere(edit))
        return false;
    LLVMValueRef variable = variable_of_type(edit, type);
    LLVMValueRef other = value_of_type(edit, type);
    return use_value(edit, random_one_in(edit->random, 4) ? build(edit, other, variable)
                                                          : build(edit, variable, other));
}

bool insert_binary(IrEdit *edit) {
    bool integer = random_percent(edit->random, 70);
    return insert_pair(edit, random_number_type(edit, integer), build_binary);
}

bool insert_compare(IrEdit *edit) {
    LLVMTypeRef scalar = random_scalar_type(edit);
    return insert_pair(edit, type_with_lanes(scalar, random_lanes(edit)), build_compare);
}

// Another shape of the same size, or NULL.
static LLVMTypeRef random_reshaping(IrEdit *edit, LLVMTypeRef type) {
    LLVMTypeRef scalar = random_scalar_type(edit);
    unsigned bits = type_bits(type);
    unsigned lane_bits = type_bits(scalar);
    if (bits == 0 || lane_bits == 0 || bits % lane_bits != 0 || bits / lane_bits > 64)
        return NULL;
    return type_with_lanes(scalar, bits == lane_bits ? 0 : bits / lane_bits);
}

bool insert_cast(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    unsigned lanes = random_lanes(edit);
    LLVMTypeRef from = type_with_lanes(random_scalar_type(edit), lanes);
    LLVMTypeRef to = random_one_in(edit->random, 4) ? random_reshaping(edit, from) : NULL;
    if (!to)
        to = type_with_lanes(random_scalar_type(edit), lanes);
    return use_value(edit, convert_value(edit, variable_of_type(edit, from), to));
}

bool insert_select(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    LLVMTypeRef type = random_type(edit);
    LLVMValueRef value = variable_of_type(edit, type);
    if (random_one_in(edit->random, 4))
        return use_value(edit, type_is_float(type) ? LLVMBuildFNeg(edit->builder, value, "")
                                                   : LLVMBuildFreeze(edit->builder, value, ""));
    unsigned lanes = random_one_in(edit->random, 2) ? type_lanes(type) : 0;
    LLVMValueRef condition = variable_of_type(edit, type_with_lanes(type_integer(edit, 1), lanes));
    LLVMValueRef other = value_of_type(edit, type);
    return use_value(edit, LLVMBuildSelect(edit->builder, condition, value, other, ""));
}

static bool is_operator(LLVMValueRef instruction) {
    return LLVMIsABinaryOperator(instruction) || LLVMIsACmpInst(instruction);
}

bool change_operator(IrEdit *edit) {
    LLVMValueRef old = edit_move_to_any(edit, is_operator);
    if (!old)
        return false;
    LLVMValueRef left = LLVMGetOperand(old, 0);
    LLVMValueRef right = LLVMGetOperand(old, 1);
    replace_instruction(old, LLVMIsACmpInst(old) ? build_compare(edit, left, right)
                                                 : build_binary(edit, left, right));
    return true;
}

static bool is_retypable(LLVMValueRef instruction) {
    return is_operator(instruction) && type_bits(LLVMTypeOf(LLVMGetOperand(instruction, 0))) > 0;
}

bool retype_operation(IrEdit *edit) {
    LLVMValueRef old = edit_move_to_any(edit, is_retypable);
    if (!old)
        return false;
    LLVMTypeRef old_type = LLVMTypeOf(LLVMGetOperand(old, 0));
    LLVMTypeRef type = random_number_type(edit, type_is_integer(old_type));
    if (random_one_in(edit->random, 2))
        type = type_with_lanes(type_scalar(type), type_lanes(old_type));
    LLVMValueRef left = convert_value(edit, LLVMGetOperand(old, 0), type);
    LLVMValueRef right = convert_value(edit, LLVMGetOperand(old, 1), type);
    LLVMValueRef result =
        LLVMIsACmpInst(old)
            ? build_compare(edit, left, right)
            : LLVMBuildBinOp(edit->builder, LLVMGetInstructionOpcode(old), left, right, "");
    if (type_lanes(type) != type_lanes(old_type))
        LLVMBuildStore(edit->builder, result, new_local(edit, LLVMTypeOf(result)));
    replace_instruction(old, convert_value(edit, result, LLVMTypeOf(old)));
    return true;
}
