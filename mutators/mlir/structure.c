// General changes: to operands, types, operations and blocks.
#include "base/memory.h"
#include "mutators/ir/choices.h"
#include "mutators/mlir/bridge.h"
#include "mutators/mlir/debug_info.h"
#include "mutators/mlir/mutations.h"
#include "mutators/mlir/references.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <string.h>

enum {
    SPLICE_MAX = 4,
    INSERTIONS_MAX = 10,
    TABLE_FILLING_INSERTIONS = 64,
    TABLE_FILLING_ODDS = 24
};

// A landing pad must stay first in its block, a merge alone in its own, and so must the
// operation of a specialization constant.
static bool is_place_for_code(MlirOperation operation) {
    return is_code(operation) && !is_named(operation, "llvm.landingpad") &&
           !is_named(operation, "spirv.mlir.merge") &&
           !is_named(mlirOperationGetParentOperation(operation), "spirv.SpecConstantOperation");
}

static bool is_place_in_function(MlirOperation operation) {
    return is_place_for_code(operation) && is_function(mlirOperationGetParentOperation(operation));
}

static bool is_landing_pad(MlirOperation operation) {
    return is_named(operation, "llvm.landingpad");
}

static void supply_personality(IrEdit *edit) {
    MlirOperation function = enclosing_symbol(edit->point);
    if (edit_collect(edit, function, is_landing_pad)->count == 0 ||
        !mlirAttributeIsNull(get_attribute(function, "personality")))
        return;
    MlirValue none;
    if (mlirOperationIsNull(find_symbol(edit, edit->module, "personality")))
        insert_pattern(edit, "llvm.func @personality(...) -> i32", (MlirType){NULL}, &none);
    set_attribute(function, "personality",
                  mlirFlatSymbolRefAttrGet(edit->context, mlir_string("personality")));
}

bool insert_chosen(IrEdit *edit, const char *pattern) {
    MlirValue result;
    if (!insert_pattern(edit, pattern, (MlirType){NULL}, &result))
        return false;
    use_value(edit, result);
    supply_personality(edit);
    // A later mutation would seldom choose this very operation.
    if (!mlirValueIsNull(result) && mlirValueIsAOpResult(result) &&
        random_one_in(edit->random, 3)) {
        edit->point = mlirOpResultGetOwner(result);
        add_attribute_here(edit);
    }
    return true;
}

bool insert_code(IrEdit *edit, CodeKind kind) {
    bool pure = kind <= CODE_CAST || kind == CODE_ADDRESS || kind == CODE_COMPOSITE;
    if (!edit_move_to_any(edit, pure ? is_place_for_code : is_place_in_function))
        return false;
    const char *const *patterns = dialect_of(edit->point)->code[kind];
    return patterns && insert_chosen(edit, pattern_pick(edit->random, patterns));
}

// The tools convert each operation by itself, so one run can try many. Their tables grow, too.
bool insert_many(IrEdit *edit) {
    static const CodeKind kinds[] = {CODE_BINARY,    CODE_BINARY,     CODE_COMPARE, CODE_CAST,
                                     CODE_BUILTIN,   CODE_BUILTIN,    CODE_BUILTIN, CODE_VECTOR,
                                     CODE_COMPOSITE, CODE_MEMORY,     CODE_CALL,    CODE_GLOBAL,
                                     CODE_BLOCKS,    CODE_DECLARATION};
    CodeKind kind = RANDOM_ITEM(edit->random, kinds);
    bool is_inserted = false;
    size_t count = random_one_in(edit->random, TABLE_FILLING_ODDS)
                       ? TABLE_FILLING_INSERTIONS
                       : 3 + random_below(edit->random, INSERTIONS_MAX - 2);
    while (count--)
        is_inserted |= insert_code(edit, kind);
    return is_inserted;
}

// Operations of one row take the same operands and give the same result.
static const char *const interchangeable[] = {
    ("llvm.add llvm.sub llvm.mul llvm.udiv llvm.sdiv llvm.urem llvm.srem llvm.shl llvm.lshr "
     "llvm.ashr llvm.and llvm.or llvm.xor llvm.intr.smax llvm.intr.umin"),
    "llvm.fadd llvm.fsub llvm.fmul llvm.fdiv llvm.frem llvm.intr.pow",
    "llvm.zext llvm.sext",
    "llvm.sitofp llvm.uitofp",
    "llvm.mlir.zero llvm.mlir.undef llvm.mlir.poison",
    "spirv.IAdd spirv.ISub spirv.IMul spirv.SDiv spirv.SMod spirv.BitwiseXor spirv.GL.SMax",
    "spirv.FAdd spirv.FSub spirv.FMul spirv.FDiv spirv.FRem spirv.GL.FMin",
    "spirv.IEqual spirv.SLessThan spirv.UGreaterThan",
};

static bool row_holds(const char *row, const char *name) {
    TextList names = {0};
    text_list_split(&names, row, " ");
    bool holds = text_list_contains(&names, name);
    text_list_free(&names);
    return holds;
}

static const char *row_of(MlirOperation operation) {
    const char *name = mlir_name(operation);
    for (size_t row = 0; row < COUNT_OF(interchangeable); row++)
        if (strstr(interchangeable[row], name) && row_holds(interchangeable[row], name))
            return interchangeable[row];
    return NULL;
}

static bool is_interchangeable(MlirOperation operation) {
    return is_code(operation) && mlirOperationGetNumResults(operation) == 1 && row_of(operation);
}

bool change_operator(IrEdit *edit) {
    if (!edit_move_to_any(edit, is_interchangeable))
        return false;
    MlirOperation old = edit->point;
    Buffer name = {0};
    choose_part(edit->random, bytes_of_text(row_of(old)), ' ', &name);
    MlirOperationState state =
        mlirOperationStateGet(mlir_string(buffer_text(&name)), mlirOperationGetLocation(old));
    for (intptr_t index = 0; index < mlirOperationGetNumOperands(old); index++) {
        MlirValue operand = mlirOperationGetOperand(old, index);
        mlirOperationStateAddOperands(&state, 1, &operand);
    }
    MlirType type = mlirValueGetType(mlirOperationGetResult(old, 0));
    mlirOperationStateAddResults(&state, 1, &type);
    MlirOperation replacement = mlirOperationCreate(&state);
    buffer_free(&name);
    insert_operation(edit, replacement);
    mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(old, 0),
                                  mlirOperationGetResult(replacement, 0));
    mlirOperationDestroy(old);
    return true;
}

static bool has_operands(MlirOperation operation) {
    return is_code(operation) && mlirOperationGetNumOperands(operation) > 0;
}

// Other operations have types that a signature or a block elsewhere must match. The verifier does
// not compare an intrinsic's with those of LLVM, which then rightly refuses the output.
static bool has_own_types(MlirOperation operation) {
    return is_inner_code(operation) && !has_references(operation) &&
           !strstr(mlir_name(operation), "intr");
}

static bool is_retypable(MlirOperation operation) {
    return has_operands(operation) && has_own_types(operation);
}

static intptr_t random_operand(IrEdit *edit) {
    return random_below(edit->random, (size_t)mlirOperationGetNumOperands(edit->point));
}

static bool replace_operand(IrEdit *edit, intptr_t index, MlirType type,
                            MlirValue (*make)(IrEdit *, MlirType)) {
    MlirValue value = make(edit, type);
    if (!mlirValueIsNull(value))
        mlirOperationSetOperand(edit->point, index, value);
    return !mlirValueIsNull(value);
}

static MlirType operand_type(MlirOperation operation, intptr_t index) {
    return mlirValueGetType(mlirOperationGetOperand(operation, index));
}

// Another width or address space, in the same shape. Null if the text does not parse.
static MlirType similar_type(IrEdit *edit, MlirType type) {
    MlirType scalar = scalar_of(type);
    MlirType similar = pattern_type(edit, mlirTypeIsAInteger(scalar) ? "$i"
                                          : mlirTypeIsAFloat(scalar) ? "$f"
                                                                     : "$P");
    if (mlirTypeIsNull(similar) || !mlirTypeIsAVector(type) || mlirShapedTypeGetRank(type) != 1)
        return similar;
    int64_t lanes = mlirShapedTypeGetDimSize(type, 0);
    return mlirVectorTypeGetChecked(mlirLocationUnknownGet(edit->context), 1, &lanes, similar);
}

static bool retype_result(IrEdit *edit, MlirValue result, MlirType type) {
    if (is_used(result)) {
        MlirValue substitute = value_of_type(edit, mlirValueGetType(result));
        if (mlirValueIsNull(substitute))
            return false;
        mlirValueReplaceAllUsesOfWith(result, substitute);
    }
    mlirValueSetType(result, type);
    return true;
}

bool retype_operation(IrEdit *edit) {
    if (!edit_move_to_any(edit, is_retypable))
        return false;
    MlirOperation operation = edit->point;
    MlirType from = operand_type(operation, random_operand(edit));
    MlirType to = similar_type(edit, from);
    if (mlirTypeIsNull(to))
        return false;
    for (intptr_t index = 0; index < mlirOperationGetNumOperands(operation); index++)
        if (mlirTypeEqual(operand_type(operation, index), from) &&
            !replace_operand(edit, index, to, value_of_type))
            return false;
    for (intptr_t index = 0; index < mlirOperationGetNumResults(operation); index++) {
        MlirValue result = mlirOperationGetResult(operation, index);
        if (mlirTypeEqual(mlirValueGetType(result), from) && !retype_result(edit, result, to))
            return false;
    }
    return true;
}

// Finds the operations whose verifier takes a type on trust.
bool retype_one_value(IrEdit *edit) {
    if (!edit_move_to_any(edit, has_own_types))
        return false;
    MlirType type = pattern_type(edit, "$T");
    if (mlirTypeIsNull(type))
        return false;
    if (has_operands(edit->point) && random_one_in(edit->random, 2))
        return replace_operand(edit, random_operand(edit), type, value_of_type);
    return mlirOperationGetNumResults(edit->point) > 0 &&
           retype_result(edit, mlirOperationGetResult(edit->point, 0), type);
}

static bool is_deletable(MlirOperation operation) {
    return is_inner_code(operation) && !is_landing_pad(operation);
}

bool delete_operation(IrEdit *edit) {
    return edit_move_to_any(edit, is_deletable) &&
           replace_operation(edit, edit->point, value_of_type);
}

static bool change_operand(IrEdit *edit, MlirValue (*make)(IrEdit *, MlirType)) {
    if (!edit_move_to_any(edit, has_operands))
        return false;
    intptr_t index = random_operand(edit);
    return replace_operand(edit, index, operand_type(edit->point, index), make);
}

bool rewire_operand(IrEdit *edit) {
    return change_operand(edit, value_of_type);
}

bool change_constant(IrEdit *edit) {
    return change_operand(edit, random_constant);
}

// Copies from the donor what `user` refers to and this module lacks.
static void import_symbols(IrEdit *edit, MlirOperation donor, MlirOperation user) {
    TextList names = {0};
    list_all_references(edit, user, &names);
    for (size_t index = 0; index < names.count; index++) {
        MlirOperation symbol = find_symbol(edit, donor, names.items[index]);
        if (!mlirOperationIsNull(symbol) &&
            mlirOperationIsNull(find_symbol(edit, edit->module, names.items[index]))) {
            insert_operation(edit, mlirOperationClone(symbol));
            import_symbols(edit, donor, symbol);
        }
    }
    text_list_free(&names);
}

static bool is_portable(MlirOperation operation) {
    return is_deletable(operation) && mlirOperationGetNumRegions(operation) == 0 &&
           !is_debug_record(operation);
}

static bool copy_operation(IrEdit *edit, MlirOperation donor, MlirOperation source) {
    MlirOperation copy = mlirOperationClone(source);
    for (intptr_t index = 0; index < mlirOperationGetNumOperands(copy); index++) {
        MlirValue value = value_of_type(edit, operand_type(copy, index));
        if (mlirValueIsNull(value)) {
            mlirOperationDestroy(copy);
            return false;
        }
        mlirOperationSetOperand(copy, index, value);
    }
    insert_operation(edit, copy);
    import_symbols(edit, donor, source);
    return true;
}

bool splice_operations(IrEdit *edit) {
    if (!edit_move_to_any(edit, is_place_in_function))
        return false;
    MlirOperation donor = bridge_parse(edit->context, edit->donor);
    if (mlirOperationIsNull(donor))
        return false;
    MlirOperation source = edit_pick(edit, edit_collect(edit, donor, is_portable));
    size_t copied = 0;
    for (size_t wanted = 1 + random_below(edit->random, SPLICE_MAX);
         copied < wanted && !mlirOperationIsNull(source) && is_portable(source) &&
         dialect_of(source) == dialect_of(edit->point) && copy_operation(edit, donor, source);
         source = mlirOperationGetNextInBlock(source))
        copied++;
    mlirOperationDestroy(donor);
    return copied > 0;
}
