// Changes what an operation refers to. Any operation with a symbol in an attribute will do.
#include "mutators/ir/choices.h"
#include "mutators/mlir/mutations.h"
#include "mutators/mlir/references.h"

#include <mlir-c/BuiltinAttributes.h>

enum { OPERANDS_MAX = 32, SEGMENTS_MAX = 8 };

// Points one reference of a random operation to `name`.
static bool redirect_any(IrEdit *edit, const char *name) {
    if (!edit_move_to_any(edit, has_references))
        return false;
    TextList names = {0};
    list_references(edit->point, &names);
    redirect_references(edit->point, names.items[random_below(edit->random, names.count)], name);
    text_list_free(&names);
    return true;
}

static bool redirect_to_symbol(IrEdit *edit, OperationFilter filter) {
    MlirOperation symbol = edit_pick(edit, edit_collect(edit, edit->module, filter));
    return !mlirOperationIsNull(symbol) && redirect_any(edit, symbol_name(symbol));
}

bool symbol_missing(IrEdit *edit) {
    return redirect_any(edit, "missing");
}

static bool is_data_symbol(MlirOperation operation) {
    return is_symbol(operation) && !is_function(operation);
}

bool symbol_not_function(IrEdit *edit) {
    if (edit_collect(edit, edit->module, is_data_symbol)->count == 0)
        insert_code(edit, CODE_GLOBAL);
    return redirect_to_symbol(edit, is_data_symbol);
}

bool symbol_signature(IrEdit *edit) {
    return redirect_to_symbol(edit, is_function);
}

bool symbol_builtin_name(IrEdit *edit) {
    static const char builtin_names[] =
        "llvm.trap llvm.memcpy.p0.p0.i64 llvm.fabs.f32 llvm.ctpop.i32 llvm.assume llvm.dbg.value "
        "llvm.unknown llvm.used llvm.global_ctors llvm.stacksave.p0 malloc free memcpy main "
        "_Z13get_global_idj _Z22__spirv_ControlBarrieriii _Z17__spirv_GroupIAddiij";
    MlirOperation symbol = edit_pick(edit, edit_collect(edit, edit->module, is_symbol));
    if (mlirOperationIsNull(symbol))
        return false;
    Buffer name = {0};
    choose_part(edit->random, bytes_of_text(builtin_names), ' ', &name);
    Operations *users = edit_collect(edit, edit->module, has_references);
    for (size_t index = 0; index < users->count; index++)
        redirect_references(users->items[index], symbol_name(symbol), buffer_text(&name));
    set_attribute(symbol, "sym_name",
                  mlirStringAttrGet(edit->context, mlir_string(buffer_text(&name))));
    buffer_free(&name);
    return true;
}

// Only the llvm dialect can call through a pointer.
static bool is_direct_call(MlirOperation operation) {
    return is_code(operation) && dialect_of(operation) == &llvm_dialect &&
           !mlirAttributeIsNull(get_attribute(operation, "callee")) &&
           mlirOperationGetNumOperands(operation) < OPERANDS_MAX;
}

static void grow_first_segment(IrEdit *edit, MlirOperation call) {
    MlirAttribute old = get_attribute(call, "operandSegmentSizes");
    intptr_t count = mlirAttributeIsNull(old) ? 0 : mlirDenseArrayGetNumElements(old);
    if (count == 0 || count > SEGMENTS_MAX)
        return;
    int32_t sizes[SEGMENTS_MAX];
    for (intptr_t index = 0; index < count; index++)
        sizes[index] = mlirDenseI32ArrayGetElement(old, index) + (index == 0);
    set_attribute(call, "operandSegmentSizes", mlirDenseI32ArrayGet(edit->context, count, sizes));
}

// A call with no callee takes the address as its first operand.
static bool call_through(IrEdit *edit, MlirValue (*make)(IrEdit *, MlirType)) {
    if (!edit_move_to_any(edit, is_direct_call))
        return false;
    MlirOperation call = edit->point;
    MlirValue operands[OPERANDS_MAX] = {make(edit, pattern_type(edit, "`!llvm.ptr|$P`"))};
    intptr_t count = mlirOperationGetNumOperands(call);
    for (intptr_t index = 0; index < count; index++)
        operands[index + 1] = mlirOperationGetOperand(call, index);
    mlirOperationSetOperands(call, count + 1, operands);
    mlirOperationRemoveAttributeByName(call, mlir_string("callee"));
    grow_first_segment(edit, call);
    return true;
}

bool callee_null(IrEdit *edit) {
    return call_through(edit, plain_value);
}

bool callee_indirect(IrEdit *edit) {
    return call_through(edit, value_of_type);
}
