// General changes: to operands, instructions, blocks and functions.
#include "mutators/llvm/blocks.h"
#include "mutators/llvm/calls.h"
#include "mutators/llvm/mutations.h"
#include "mutators/llvm/parse.h"
#include "mutators/llvm/restrictions.h"

#include <llvm-c/DebugInfo.h>

enum { ARMS_MAX = 4, SPLICE_MAX = 5 };

static bool is_movable(LLVMValueRef instruction) {
    return is_ordinary_instruction(instruction) && !LLVMIsATerminatorInst(instruction) &&
           (!has_result(instruction) || LLVMTypeIsSized(LLVMTypeOf(instruction))) &&
           !is_handle(instruction);
}

bool delete_instruction(IrEdit *edit) {
    LLVMValueRef old = edit_move_to_any(edit, is_movable);
    if (old)
        replace_instruction(old,
                            LLVMGetFirstUse(old) ? value_of_type(edit, LLVMTypeOf(old)) : NULL);
    return old != NULL;
}

static bool has_operands(LLVMValueRef instruction) {
    return LLVMGetNumOperands(instruction) > 0 && !LLVMIsAAllocaInst(instruction);
}

static bool change_operand(IrEdit *edit, LLVMValueRef (*make)(IrEdit *, LLVMTypeRef)) {
    LLVMValueRef user = edit_move_to_any(edit, has_operands);
    if (!user)
        return false;
    unsigned index = random_below(edit->random, (size_t)LLVMGetNumOperands(user));
    if (LLVMIsAPHINode(user))
        edit_move_to(edit, LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, index)));
    else if (!operand_is_free(user, index) && !operand_is_free(user, index = 0))
        return false;
    LLVMSetOperand(user, index, make(edit, LLVMTypeOf(LLVMGetOperand(user, index))));
    return true;
}

bool rewire_operand(IrEdit *edit) {
    return change_operand(edit, variable_of_type);
}

bool change_constant(IrEdit *edit) {
    return change_operand(edit, random_constant);
}

// A new block before `tail`, which branches to it.
static LLVMBasicBlockRef add_arm(IrEdit *edit, LLVMBasicBlockRef tail) {
    LLVMBasicBlockRef arm = LLVMInsertBasicBlockInContext(edit->context, tail, "");
    LLVMPositionBuilderAtEnd(edit->builder, arm);
    LLVMBuildBr(edit->builder, tail);
    return arm;
}

bool add_branch(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Random *random = edit->random;
    LLVMBuilderRef builder = edit->builder;
    bool switches = random_one_in(random, 3);
    LLVMTypeRef selector_type = switches ? random_integer_type(edit) : type_integer(edit, 1);
    LLVMValueRef selector = value_of_type(edit, selector_type);
    unsigned count = !switches ? 2 : 1 + random_below(random, type_bits(selector_type) > 1 ? 4 : 3);
    LLVMTypeRef type = random_type(edit);
    LLVMValueRef values[ARMS_MAX];
    for (unsigned index = 0; index < count; index++)
        values[index] = value_of_type(edit, type);

    LLVMBasicBlockRef tail = LLVMGetInstructionParent(edit->point);
    LLVMBasicBlockRef head = split_block(edit);
    LLVMBasicBlockRef sources[ARMS_MAX];
    LLVMBasicBlockRef targets[ARMS_MAX] = {0};
    for (unsigned index = 0; index < count; index++) {
        bool direct = index == 0 && random_one_in(random, 2);
        targets[index] = direct ? tail : add_arm(edit, tail);
        sources[index] = direct ? head : targets[index];
    }
    LLVMPositionBuilderAtEnd(builder, head);
    if (switches) {
        LLVMValueRef branch = LLVMBuildSwitch(builder, selector, targets[0], count - 1);
        for (unsigned index = 1; index < count; index++)
            LLVMAddCase(branch, LLVMConstInt(selector_type, index - 1, false), targets[index]);
    } else {
        LLVMBuildCondBr(builder, selector, targets[1], targets[0]);
    }
    edit_move_to(edit, edit->point);
    LLVMValueRef phi = LLVMBuildPhi(builder, type, "");
    LLVMAddIncoming(phi, values, sources, count);
    return use_value(edit, phi);
}

bool add_loop(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    LLVMBuilderRef builder = edit->builder;
    LLVMTypeRef counter_type = random_integer_type(edit);
    LLVMTypeRef carried_type = random_type(edit);
    LLVMValueRef limit = value_of_type(edit, counter_type);
    LLVMValueRef carried_values[2];
    for (size_t index = 0; index < 2; index++)
        carried_values[index] = value_of_type(edit, carried_type);

    LLVMBasicBlockRef tail = LLVMGetInstructionParent(edit->point);
    LLVMBasicBlockRef head = split_block(edit);
    LLVMBasicBlockRef body = LLVMInsertBasicBlockInContext(edit->context, tail, "");
    LLVMPositionBuilderAtEnd(builder, head);
    LLVMBuildBr(builder, body);
    LLVMPositionBuilderAtEnd(builder, body);
    LLVMValueRef counter = LLVMBuildPhi(builder, counter_type, "");
    LLVMValueRef carried = LLVMBuildPhi(builder, carried_type, "");
    LLVMValueRef next = LLVMBuildAdd(builder, counter, LLVMConstInt(counter_type, 1, false), "");
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, next, limit, ""), body, tail);
    LLVMBasicBlockRef sources[] = {head, body};
    LLVMAddIncoming(counter, (LLVMValueRef[]){LLVMConstNull(counter_type), next}, sources, 2);
    LLVMAddIncoming(carried, carried_values, sources, 2);
    edit_move_to(edit, edit->point);
    return use_value(edit, carried);
}

bool add_function(IrEdit *edit) {
    bool has_caller = edit_move_anywhere(edit);
    LLVMTypeRef type = random_function_type(edit);
    LLVMValueRef function = LLVMAddFunction(edit->module, "f", type);
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    if (has_caller)
        use_value(edit, build_call(edit, type, function));

    LLVMBuilderRef builder = edit->builder;
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(edit->context, function, ""));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMValueRef placeholder = LLVMBuildUnreachable(builder);
    edit_move_to(edit, placeholder);
    LLVMTypeRef result = LLVMGetReturnType(type);
    if (LLVMGetTypeKind(result) == LLVMVoidTypeKind)
        LLVMBuildRetVoid(builder);
    else
        LLVMBuildRet(builder, value_of_type(edit, result));
    LLVMInstructionEraseFromParent(placeholder);
    return true;
}

// Nothing in another module can stand for a handle or for metadata.
static bool is_portable(LLVMValueRef instruction) {
    for (unsigned index = 0; index < (unsigned)LLVMGetNumOperands(instruction); index++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, index);
        if (is_handle(operand) || LLVMIsAMDNode(operand))
            return false;
    }
    return is_movable(instruction);
}

// This module's counterpart of an operand in the donor.
static LLVMValueRef import_operand(IrEdit *edit, LLVMValueRef operand) {
    if (LLVMIsAFunction(operand)) {
        size_t length = 0;
        const char *name = LLVMGetValueName2(operand, &length);
        LLVMValueRef function =
            declare_function(edit, length > 0 ? name : "", LLVMGlobalGetValueType(operand));
        if (!LLVMGetFirstUse(function) && LLVMIsDeclaration(function))
            LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(operand));
        return function;
    }
    bool self_contained = LLVMIsAConstant(operand) && !LLVMIsAGlobalValue(operand) &&
                          LLVMGetNumOperands(operand) == 0;
    return self_contained || LLVMIsAInlineAsm(operand)
               ? operand
               : variable_of_type(edit, LLVMTypeOf(operand));
}

bool splice_instructions(IrEdit *edit) {
    Error error;
    LLVMModuleRef donor = llvm_parse(edit->context, edit->donor, &error);
    if (!donor || llvm_breaks_restrictions(donor, edit->triple) || !edit_move_anywhere(edit))
        return false;
    LLVMStripModuleDebugInfo(donor);
    LLVMValueRef source = edit_pick(edit, edit_instructions(edit, donor), is_portable);
    LLVMValueRef originals[SPLICE_MAX];
    LLVMValueRef copies[SPLICE_MAX];
    size_t count = 0;
    for (size_t wanted = 1 + random_below(edit->random, SPLICE_MAX);
         count < wanted && source && is_portable(source); source = LLVMGetNextInstruction(source)) {
        LLVMValueRef copy = LLVMInstructionClone(source);
        for (unsigned index = 0; index < (unsigned)LLVMGetNumOperands(copy); index++) {
            LLVMValueRef operand = LLVMGetOperand(copy, index);
            size_t earlier = 0;
            while (earlier < count && originals[earlier] != operand)
                earlier++;
            LLVMSetOperand(copy, index,
                           earlier < count ? copies[earlier] : import_operand(edit, operand));
        }
        LLVMInsertIntoBuilder(edit->builder, copy);
        originals[count] = source;
        copies[count++] = copy;
    }
    return count > 0 && use_value(edit, copies[count - 1]);
}
