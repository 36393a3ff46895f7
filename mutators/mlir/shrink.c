// The steps that make MLIR smaller.
#include "base/memory.h"
#include "mutators/mlir/references.h"
#include "mutators/mlir/values.h"

#include <mlir-c/BuiltinAttributes.h>

// Acts from the last to the first, so that users and inner operations go first.
static void for_taken(IrEdit *edit, const Operations *operations, Sites *sites,
                      void (*act)(IrEdit *edit, MlirOperation operation)) {
    Operations *taken = edit_list(edit);
    for (size_t index = 0; index < operations->count; index++)
        if (sites_take(sites))
            operations_add(taken, operations->items[index]);
    for (size_t index = taken->count; index-- > 0;)
        act(edit, taken->items[index]);
}

static bool is_declaration_level(MlirOperation operation) {
    MlirOperation parent = mlirOperationGetParentOperation(operation);
    return !mlirOperationIsNull(parent) && !is_code(operation) &&
           (text_ends_with(mlir_name(parent), ".module") || is_named(parent, "llvm.comdat"));
}

// Those that pass the filter and that nothing refers to.
static Operations *unreferenced(IrEdit *edit, OperationFilter filter) {
    TextList names = {0};
    list_all_references(edit, edit->module, &names);
    Operations *all = edit_collect(edit, edit->module, filter);
    Operations *found = edit_list(edit);
    for (size_t index = 0; index < all->count; index++)
        if (!text_list_contains(&names, symbol_name(all->items[index])))
            operations_add(found, all->items[index]);
    text_list_free(&names);
    return found;
}

static MlirValue earlier_or_plain_value(IrEdit *edit, MlirType type) {
    MlirValue earlier = find_value(edit, type, NULL);
    return mlirValueIsNull(earlier) ? plain_value(edit, type) : earlier;
}

static void remove_operation(IrEdit *edit, MlirOperation operation) {
    replace_operation(edit, operation, earlier_or_plain_value);
}

static void remove_unused_symbols(IrEdit *edit, Sites *sites) {
    for_taken(edit, unreferenced(edit, is_declaration_level), sites, remove_operation);
}

static bool is_removable(MlirOperation operation) {
    return is_inner_code(operation) && !is_named(operation, "llvm.landingpad");
}

static void remove_code(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_collect(edit, edit->module, is_removable), sites, remove_operation);
}

static MlirBlock entry_of(MlirOperation operation) {
    return mlirRegionGetFirstBlock(mlirOperationGetRegion(operation, 0));
}

static bool is_definition(MlirOperation operation) {
    return is_symbol(operation) && mlirOperationGetNumRegions(operation) == 1 &&
           !mlirBlockIsNull(entry_of(operation)) &&
           (is_function(operation) || is_named(operation, "llvm.mlir.global"));
}

static void make_declaration(IrEdit *edit, MlirOperation symbol) {
    (void)edit;
    MlirRegion body = mlirRegionCreate();
    mlirRegionTakeBody(body, mlirOperationGetRegion(symbol, 0));
    mlirRegionDestroy(body);
    mlirOperationRemoveAttributeByName(symbol, mlir_string("personality"));
}

static void remove_definitions(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_collect(edit, edit->module, is_definition), sites, make_declaration);
}

// Replaces a terminator with one of this name. `target` may be null.
static void replace_terminator(IrEdit *edit, MlirOperation old, const char *name,
                               MlirBlock target) {
    edit->point = old;
    MlirOperationState state =
        mlirOperationStateGet(mlir_string(name), mlirOperationGetLocation(old));
    if (!mlirBlockIsNull(target)) {
        mlirOperationStateAddSuccessors(&state, 1, &target);
        for (intptr_t index = 0; index < mlirBlockGetNumArguments(target); index++) {
            MlirType type = mlirValueGetType(mlirBlockGetArgument(target, index));
            MlirValue value = earlier_or_plain_value(edit, type);
            if (!mlirValueIsNull(value))
                mlirOperationStateAddOperands(&state, 1, &value);
        }
    }
    insert_operation(edit, mlirOperationCreate(&state));
    remove_operation(edit, old);
}

static bool holds_block_of(const Operations *operations, MlirBlock block) {
    for (size_t index = 0; index < operations->count; index++)
        if (mlirBlockEqual(mlirOperationGetBlock(operations->items[index]), block))
            return true;
    return false;
}

static void remove_dead_blocks(IrEdit *edit, MlirRegion region) {
    Operations *reached = edit_list(edit); // the terminators of the live blocks
    MlirBlock entry = mlirRegionGetFirstBlock(region);
    operations_add(reached, mlirBlockGetTerminator(entry));
    for (size_t index = 0; index < reached->count; index++) {
        MlirOperation branch = reached->items[index];
        for (intptr_t edge = 0; edge < mlirOperationGetNumSuccessors(branch); edge++) {
            MlirBlock target = mlirOperationGetSuccessor(branch, edge);
            if (!holds_block_of(reached, target))
                operations_add(reached, mlirBlockGetTerminator(target));
        }
    }
    // Destroying them together drops their references to one another first.
    MlirRegion dead = mlirRegionCreate();
    for (MlirBlock block = entry, next; !mlirBlockIsNull(block); block = next) {
        next = mlirBlockGetNextInRegion(block);
        if (!holds_block_of(reached, block)) {
            mlirBlockDetach(block);
            mlirRegionAppendOwnedBlock(dead, block);
        }
    }
    mlirRegionDestroy(dead);
}

static bool is_branch(MlirOperation operation) {
    return is_code(operation) && mlirOperationGetNumSuccessors(operation) > 0;
}

// Each edge of a branch is a site, and so is stopping there. The first one taken wins.
static void simplify_branch(IrEdit *edit, MlirOperation branch, Sites *sites) {
    intptr_t edges = mlirOperationGetNumSuccessors(branch);
    intptr_t chosen = -1;
    for (intptr_t edge = edges > 1 ? 0 : 1; edge <= edges; edge++)
        if (sites_take(sites) && chosen < 0)
            chosen = edge;
    const Dialect *dialect = dialect_of(branch);
    if (chosen == edges)
        replace_terminator(edit, branch, dialect->unreachable, (MlirBlock){NULL});
    else if (chosen >= 0)
        replace_terminator(edit, branch, dialect->branch,
                           mlirOperationGetSuccessor(branch, chosen));
}

static bool is_defined_function(MlirOperation operation) {
    return is_function(operation) && is_definition(operation);
}

static void simplify_branches(IrEdit *edit, Sites *sites) {
    Operations *branches = edit_collect(edit, edit->module, is_branch);
    for (size_t index = 0; index < branches->count; index++)
        simplify_branch(edit, branches->items[index], sites);
    Operations *functions = edit_collect(edit, edit->module, is_defined_function);
    for (size_t index = 0; index < functions->count; index++)
        remove_dead_blocks(edit, mlirOperationGetRegion(functions->items[index], 0));
}

static bool is_sole_way_in(MlirOperation operation) {
    if (!is_branch(operation) || !is_named(operation, dialect_of(operation)->branch))
        return false;
    MlirBlock target = mlirOperationGetSuccessor(operation, 0);
    return mlirBlockGetNumPredecessors(target) == 1 &&
           mlirBlockGetNumArguments(target) == mlirOperationGetNumOperands(operation);
}

static void merge_with_successor(IrEdit *edit, MlirOperation branch) {
    (void)edit;
    MlirBlock block = mlirOperationGetBlock(branch);
    MlirBlock target = mlirOperationGetSuccessor(branch, 0);
    if (mlirBlockEqual(block, target))
        return;
    for (intptr_t index = 0; index < mlirBlockGetNumArguments(target); index++)
        mlirValueReplaceAllUsesOfWith(mlirBlockGetArgument(target, index),
                                      mlirOperationGetOperand(branch, index));
    mlirOperationDestroy(branch);
    move_rest_of_block(mlirBlockGetFirstOperation(target), block);
    mlirBlockDetach(target);
    mlirBlockDestroy(target);
}

static void merge_blocks(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_collect(edit, edit->module, is_sole_way_in), sites, merge_with_successor);
}

static bool is_single_block(MlirBlock block) {
    return !mlirBlockIsNull(block) && mlirBlockIsNull(mlirBlockGetNextInRegion(block));
}

static bool holds_code(MlirOperation operation) {
    return is_inner_code(operation) && mlirOperationGetNumRegions(operation) > 0;
}

// Puts a body before its operation, and passes on what it yields.
static void hoist_body(IrEdit *edit, MlirOperation operation, MlirBlock body) {
    edit->point = operation;
    for (intptr_t index = 0; index < mlirBlockGetNumArguments(body); index++)
        if (!replace_value(edit, mlirBlockGetArgument(body, index), earlier_or_plain_value))
            return;
    MlirOperation first;
    while (!mlirOperationIsNull(first = mlirBlockGetFirstOperation(body)) && is_inner_code(first))
        mlirOperationMoveBefore(first, operation);
    intptr_t results = mlirOperationGetNumResults(operation);
    if (!mlirOperationIsNull(first) && mlirOperationGetNumOperands(first) == results)
        for (intptr_t index = 0; index < results; index++)
            mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(operation, index),
                                          mlirOperationGetOperand(first, index));
    remove_operation(edit, operation);
}

// Each body of a condition or a loop is a site. The first one taken replaces its operation.
static void unwrap_bodies(IrEdit *edit, Sites *sites) {
    Operations *holders = edit_collect(edit, edit->module, holds_code);
    for (size_t index = holders->count; index-- > 0;) {
        MlirOperation holder = holders->items[index];
        MlirBlock chosen = {NULL};
        for (intptr_t region = 0; region < mlirOperationGetNumRegions(holder); region++) {
            MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(holder, region));
            if (is_single_block(body) && sites_take(sites) && mlirBlockIsNull(chosen))
                chosen = body;
        }
        if (!mlirBlockIsNull(chosen))
            hoist_body(edit, holder, chosen);
    }
}

static bool is_return(MlirOperation operation) {
    return text_ends_with(mlir_name(operation), ".return") ||
           is_named(operation, "spirv.ReturnValue");
}

// Drops unused parameters, and gives the function the type that its entry and returns imply.
static void refit_signature(IrEdit *edit, MlirOperation function) {
    MlirBlock entry = entry_of(function);
    for (intptr_t index = mlirBlockGetNumArguments(entry); index-- > 0;)
        if (!is_used(mlirBlockGetArgument(entry, index)))
            mlirBlockEraseArgument(entry, (unsigned)index);
    Buffer parameters = {0};
    for (intptr_t index = 0; index < mlirBlockGetNumArguments(entry); index++) {
        buffer_append_text(&parameters, index > 0 ? ", " : "");
        mlirTypePrint(mlirValueGetType(mlirBlockGetArgument(entry, index)), mlir_append,
                      &parameters);
    }
    Buffer result = {0};
    Operations *returns = edit_collect(edit, function, is_return);
    if (returns->count > 0 && mlirOperationGetNumOperands(returns->items[0]) > 0)
        mlirTypePrint(mlirValueGetType(mlirOperationGetOperand(returns->items[0], 0)), mlir_append,
                      &result);
    Buffer text = {0};
    if (!is_named(function, "llvm.func"))
        buffer_printf(&text, "(%s) -> (%s)", buffer_text(&parameters), buffer_text(&result));
    else
        buffer_printf(&text, "!llvm.func<%s (%s)>", result.size ? buffer_text(&result) : "void",
                      buffer_text(&parameters));
    MlirType type = mlirTypeParseGet(edit->context, mlir_string(buffer_text(&text)));
    if (!mlirTypeIsNull(type))
        set_attribute(function, "function_type", mlirTypeAttrGet(type));
    mlirOperationRemoveAttributeByName(function, mlir_string("arg_attrs"));
    mlirOperationRemoveAttributeByName(function, mlir_string("res_attrs"));
    buffer_free(&parameters);
    buffer_free(&result);
    buffer_free(&text);
}

static void remove_parameters(IrEdit *edit, Sites *sites) {
    for_taken(edit, unreferenced(edit, is_defined_function), sites, refit_signature);
}

static void drop_result(IrEdit *edit, MlirOperation function) {
    Operations *returns = edit_collect(edit, function, is_return);
    for (size_t index = 0; index < returns->count; index++)
        replace_terminator(edit, returns->items[index],
                           is_spirv(function) ? "spirv.Return" : mlir_name(returns->items[index]),
                           (MlirBlock){NULL});
    refit_signature(edit, function);
}

static void remove_results(IrEdit *edit, Sites *sites) {
    for_taken(edit, unreferenced(edit, is_defined_function), sites, drop_result);
}

// Without an attribute that it needs, an operation prints in the longer generic form, so such a
// candidate is never tried.
static void remove_attributes(IrEdit *edit, Sites *sites) {
    if (edit->prints_locations && sites_take(sites))
        edit->prints_locations = false;
    Operations *operations = edit_collect(edit, edit->module, NULL);
    for (size_t index = 0; index < operations->count; index++) {
        MlirOperation operation = operations->items[index];
        for (intptr_t place = mlirOperationGetNumAttributes(operation); place-- > 0;) {
            MlirStringRef name =
                mlirIdentifierStr(mlirOperationGetAttribute(operation, place).name);
            if (!text_contains_any(
                    name.data, (const char *const[]){"egment", "_name", "_type", "bundle", NULL}) &&
                sites_take(sites))
                mlirOperationRemoveAttributeByName(operation, name);
        }
    }
}

const IrShrinkStep ir_shrink_steps[] = {
    remove_unused_symbols, remove_code,       remove_definitions, simplify_branches, merge_blocks,
    unwrap_bodies,         remove_parameters, remove_results,     remove_attributes,
};
const size_t ir_shrink_step_count = COUNT_OF(ir_shrink_steps);
