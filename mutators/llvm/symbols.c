// Whatever refers to a symbol: calls, invokes, aliases and initializers.
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/calls.h"
#include "mutators/llvm/mutations.h"

static bool is_callable(LLVMValueRef value) {
    return is_plain_function(value) && LLVMGetFunctionCallConv(value) != LLVMSPIRKERNELCallConv;
}

static LLVMValueRef build_any_call(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return NULL;
    LLVMValueRef callee = edit_pick(edit, edit_globals(edit), is_callable);
    if (!callee || random_one_in(edit->random, 3))
        callee = declare_function(edit, "external", random_function_type(edit));
    LLVMValueRef call = build_call(edit, LLVMGlobalGetValueType(callee), callee);
    if (call)
        use_value(edit, call);
    return call;
}

bool insert_call(IrEdit *edit) {
    return build_any_call(edit) != NULL;
}

static bool is_plain_call(LLVMValueRef instruction) {
    return is_call(instruction) && !LLVMIsAIntrinsicInst(instruction);
}

// Moves to a call that is there, or to a new one.
static LLVMValueRef move_to_call(IrEdit *edit) {
    LLVMValueRef call = edit_pick_instruction(edit, is_plain_call);
    if (!call || random_one_in(edit->random, 4))
        call = build_any_call(edit);
    if (call)
        edit_move_to(edit, call);
    return call;
}

// The call keeps its own signature. Always returns true.
static bool set_callee(IrEdit *edit, LLVMValueRef call, LLVMValueRef callee) {
    callee = LLVMBuildPointerCast(edit->builder, callee, LLVMTypeOf(LLVMGetCalledValue(call)), "");
    LLVMSetOperand(call, (unsigned)LLVMGetNumOperands(call) - 1, callee);
    return true;
}

// IR cannot name what it does not declare, so a missing callee is one that nothing defines.
bool callee_missing(IrEdit *edit) {
    LLVMValueRef call = move_to_call(edit);
    if (!call)
        return false;
    const char *name = random_one_in(edit->random, 4) ? "" : "missing";
    LLVMValueRef callee = declare_function(edit, name, LLVMGetCalledFunctionType(call));
    if (random_one_in(edit->random, 3))
        LLVMSetLinkage(callee, LLVMExternalWeakLinkage);
    return set_callee(edit, call, callee);
}

bool callee_null(IrEdit *edit) {
    LLVMValueRef call = move_to_call(edit);
    if (!call)
        return false;
    LLVMTypeRef type = LLVMTypeOf(LLVMGetCalledValue(call));
    return set_callee(edit, call,
                      random_one_in(edit->random, 4) ? LLVMGetUndef(type) : LLVMConstNull(type));
}

bool callee_indirect(IrEdit *edit) {
    LLVMValueRef call = move_to_call(edit);
    if (!call || LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        return false;
    LLVMValueRef callee = LLVMGetCalledValue(call);
    LLVMTypeRef type = LLVMTypeOf(callee);
    if (random_one_in(edit->random, 2)) {
        LLVMValueRef slot = new_local(edit, type);
        LLVMBuildStore(edit->builder, callee, slot);
        return set_callee(edit, call, LLVMBuildLoad2(edit->builder, type, slot, ""));
    }
    LLVMValueRef condition = variable_of_type(edit, type_integer(edit, 1));
    LLVMValueRef other = value_of_type(edit, type);
    return set_callee(edit, call, LLVMBuildSelect(edit->builder, condition, callee, other, ""));
}

static LLVMValueRef new_alias(IrEdit *edit, LLVMValueRef global) {
    return LLVMAddAlias2(edit->module, LLVMGlobalGetValueType(global),
                         LLVMGetPointerAddressSpace(LLVMTypeOf(global)), global, "alias");
}

static bool may_be_aliased(LLVMValueRef global) {
    return is_addressable(global) && !LLVMIsDeclaration(global);
}

bool callee_not_function(IrEdit *edit) {
    LLVMValueRef call = move_to_call(edit);
    if (!call)
        return false;
    Random *random = edit->random;
    if (random_one_in(random, 4) && LLVMGetNumArgOperands(call) == 0 && !has_result(call)) {
        char code[] = "nop";
        char constraints[] = "";
        return set_callee(edit, call,
                          LLVMGetInlineAsm(LLVMGetCalledFunctionType(call), code, sizeof code - 1,
                                           constraints, 0, true, false, LLVMInlineAsmDialectATT,
                                           false));
    }
    LLVMValueRef aliased = edit_pick(edit, edit_globals(edit), may_be_aliased);
    if (aliased && random_one_in(random, 2))
        return set_callee(edit, call, new_alias(edit, aliased));
    LLVMTypeRef type = random_type(edit);
    return set_callee(edit, call, new_global(edit, type, random_space_for_global(edit)));
}

bool callee_signature(IrEdit *edit) {
    LLVMValueRef call = move_to_call(edit);
    if (!call)
        return false;
    LLVMValueRef callee = edit_pick(edit, edit_globals(edit), is_plain_function);
    if (!callee || LLVMGlobalGetValueType(callee) == LLVMGetCalledFunctionType(call))
        callee = declare_function(edit, "other", random_function_type(edit));
    return set_callee(edit, call, callee);
}

bool refer_to_symbol(IrEdit *edit) {
    LLVMValueRef symbol = edit_pick(edit, edit_globals(edit), is_addressable);
    if (!symbol || !edit_move_anywhere(edit))
        return false;
    Random *random = edit->random;
    if (may_be_aliased(symbol) && random_one_in(random, 3))
        symbol = new_alias(edit, symbol);
    if (random_one_in(random, 2))
        return use_value(edit, symbol);
    LLVMValueRef initializer =
        random_one_in(random, 2) ? symbol : LLVMConstArray(LLVMTypeOf(symbol), &symbol, 1);
    LLVMValueRef table = new_global(edit, LLVMTypeOf(initializer), random_space_for_global(edit));
    LLVMSetInitializer(table, initializer);
    return use_value(edit, LLVMBuildLoad2(edit->builder, LLVMTypeOf(initializer), table, ""));
}
