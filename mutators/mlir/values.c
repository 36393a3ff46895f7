#include "mutators/mlir/values.h"

#include "mutators/mlir/debug_info.h"
#include "mutators/mlir/references.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

void insert_operation(IrEdit *edit, MlirOperation operation) {
    bool is_declared = is_declaration(operation);
    MlirOperation place = is_declared ? enclosing_symbol(edit->point) : edit->point;
    // The place may be in the scope of another function, which has been inlined.
    if (!is_declared && !is_debug_record(operation))
        mlirOperationSetLocation(operation, mlirOperationGetLocation(place));
    mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(place), place, operation);
}

static bool supply_arguments(IrEdit *edit, MlirBlock entry, MlirValue given) {
    intptr_t count = mlirBlockGetNumArguments(entry);
    for (intptr_t index = 0; index < count; index++) {
        MlirValue argument = mlirBlockGetArgument(entry, index);
        MlirValue value =
            mlirValueIsNull(given) ? value_of_type(edit, mlirValueGetType(argument)) : given;
        if (mlirValueIsNull(value))
            return false;
        mlirValueReplaceAllUsesOfWith(argument, value);
    }
    return true;
}

// The code from the insertion point on moves into the last of the blocks after `entry`.
static MlirValue insert_blocks(IrEdit *edit, MlirBlock entry) {
    MlirBlock last = mlirOperationGetBlock(edit->point);
    MlirRegion region = mlirBlockGetParentRegion(last);
    for (MlirBlock block; !mlirBlockIsNull(block = mlirBlockGetNextInRegion(entry)); last = block) {
        mlirBlockDetach(block);
        mlirRegionInsertOwnedBlockAfter(region, last, block);
    }
    move_rest_of_block(edit->point, last);
    return mlirBlockGetNumArguments(last) > 0 ? mlirBlockGetArgument(last, 0) : (MlirValue){NULL};
}

// `given`, unless null, stands for each of the pattern's values.
static bool insert_with(IrEdit *edit, const char *pattern, MlirType type, MlirValue given,
                        MlirValue *result) {
    *result = (MlirValue){NULL};
    MlirOperation code = pattern_code(edit, pattern, type);
    if (mlirOperationIsNull(code))
        return false;
    MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetRegion(code, 0));
    bool supplied = supply_arguments(edit, entry, given);
    for (MlirOperation each;
         supplied && !mlirOperationIsNull(each = mlirBlockGetFirstOperation(entry));) {
        mlirOperationRemoveFromParent(each);
        insert_operation(edit, each);
        if (mlirOperationGetNumResults(each) > 0)
            *result = mlirOperationGetResult(each, 0);
    }
    if (supplied && !mlirBlockIsNull(mlirBlockGetNextInRegion(entry)))
        *result = insert_blocks(edit, entry);
    mlirOperationDestroy(code);
    return supplied;
}

bool insert_pattern(IrEdit *edit, const char *pattern, MlirType type, MlirValue *result) {
    return insert_with(edit, pattern, type, (MlirValue){NULL}, result);
}

typedef struct {
    MlirType type;
    Random *random;
    MlirValue found;
    size_t seen;
} Search;

static void consider(Search *search, MlirValue value) {
    if (!mlirTypeEqual(mlirValueGetType(value), search->type))
        return;
    search->seen++;
    if (search->random ? random_one_in(search->random, search->seen) : search->seen == 1)
        search->found = value;
}

static void search_block(Search *search, MlirBlock block, MlirOperation end) {
    for (intptr_t index = 0; index < mlirBlockGetNumArguments(block); index++)
        consider(search, mlirBlockGetArgument(block, index));
    for (MlirOperation each = mlirBlockGetFirstOperation(block);
         !mlirOperationIsNull(each) && !mlirOperationEqual(each, end);
         each = mlirOperationGetNextInBlock(each))
        for (intptr_t index = 0; index < mlirOperationGetNumResults(each); index++)
            consider(search, mlirOperationGetResult(each, index));
}

// In each enclosing region, the entry block and the operation's own block dominate it.
static void search_before(Search *search, MlirOperation operation) {
    if (!is_code(operation))
        return;
    search_before(search, mlirOperationGetParentOperation(operation));
    MlirBlock block = mlirOperationGetBlock(operation);
    MlirBlock entry = mlirRegionGetFirstBlock(mlirBlockGetParentRegion(block));
    if (!mlirBlockEqual(block, entry))
        search_block(search, entry, mlirBlockGetTerminator(entry));
    search_block(search, block, operation);
}

MlirValue find_value(const IrEdit *edit, MlirType type, Random *random) {
    Search search = {.type = type, .random = random};
    search_before(&search, edit->point);
    return search.found;
}

static MlirValue make_value(IrEdit *edit, const char *pattern, MlirType type) {
    MlirValue value;
    insert_pattern(edit, pattern, type, &value);
    return value;
}

MlirValue plain_value(IrEdit *edit, MlirType type) {
    return make_value(edit, dialect_of(edit->point)->plainest, type);
}

MlirValue random_constant(IrEdit *edit, MlirType type) {
    const Dialect *dialect = dialect_of(edit->point);
    bool is_literal = has_literals(type) && !random_one_in(edit->random, 10);
    return make_value(edit, is_literal ? dialect->constant : dialect->other, type);
}

// Null if the function's signature is fixed: by its callers, or by attributes of its parameters.
static MlirValue new_parameter(IrEdit *edit, MlirType type) {
    enum { TYPES_MAX = 32 };
    MlirOperation function = enclosing_symbol(edit->point);
    MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0));
    MlirType old = mlirTypeAttrGetValue(get_attribute(function, "function_type"));
    intptr_t count = mlirFunctionTypeGetNumInputs(old);
    intptr_t result_count = mlirFunctionTypeGetNumResults(old);
    if (count >= TYPES_MAX || result_count > TYPES_MAX ||
        count != mlirBlockGetNumArguments(entry) ||
        !mlirAttributeIsNull(get_attribute(function, "arg_attrs")) || is_referenced(edit, function))
        return (MlirValue){NULL};
    MlirType inputs[TYPES_MAX], results[TYPES_MAX];
    for (intptr_t index = 0; index < count; index++)
        inputs[index] = mlirFunctionTypeGetInput(old, index);
    inputs[count] = type;
    for (intptr_t index = 0; index < result_count; index++)
        results[index] = mlirFunctionTypeGetResult(old, index);
    set_attribute(function, "function_type",
                  mlirTypeAttrGet(mlirFunctionTypeGet(edit->context, count + 1, inputs,
                                                      result_count, results)));
    return mlirBlockAddArgument(entry, type, mlirOperationGetLocation(function));
}

static const char *origin_of(const Dialect *dialect, MlirType type) {
    if (!dialect->origin)
        return NULL;
    Buffer text = {0};
    mlirTypePrint(type, mlir_append, &text);
    const char *pattern = dialect->origin(buffer_text(&text));
    buffer_free(&text);
    return pattern;
}

MlirValue value_of_type(IrEdit *edit, MlirType type) {
    MlirValue value = find_value(edit, type, edit->random);
    if (!mlirValueIsNull(value) && random_percent(edit->random, 60))
        return value;
    const char *origin = origin_of(dialect_of(edit->point), type);
    if (origin)
        return make_value(edit, origin, type);
    // Tools fold operations on constants, and an initializer may not touch memory.
    const char *loaded = dialect_of(edit->point)->loaded;
    if (is_function(enclosing_symbol(edit->point)) &&
        (random_one_in(edit->random, 2) || (!loaded && !has_literals(type))))
        value = loaded ? make_value(edit, loaded, type) : new_parameter(edit, type);
    else
        value.ptr = NULL;
    return mlirValueIsNull(value) ? random_constant(edit, type) : value;
}

void use_value(IrEdit *edit, MlirValue value) {
    if (mlirValueIsNull(value))
        return;
    for (MlirOperation each = edit->point; !mlirOperationIsNull(each);
         each = mlirOperationGetNextInBlock(each))
        for (intptr_t index = 0; index < mlirOperationGetNumOperands(each); index++)
            if (mlirTypeEqual(mlirValueGetType(mlirOperationGetOperand(each, index)),
                              mlirValueGetType(value)) &&
                random_one_in(edit->random, 2)) {
                mlirOperationSetOperand(each, index, value);
                return;
            }
    const char *stored = dialect_of(edit->point)->stored;
    if (stored && has_literals(mlirValueGetType(value)))
        insert_with(edit, stored, mlirValueGetType(value), value, &value);
}

bool replace_value(IrEdit *edit, MlirValue value, MlirValue (*make)(IrEdit *edit, MlirType type)) {
    if (!is_used(value))
        return true;
    MlirValue replacement = make(edit, mlirValueGetType(value));
    if (mlirValueIsNull(replacement))
        return false;
    mlirValueReplaceAllUsesOfWith(value, replacement);
    return true;
}

bool replace_operation(IrEdit *edit, MlirOperation operation,
                       MlirValue (*make)(IrEdit *edit, MlirType type)) {
    edit->point = operation;
    for (intptr_t index = 0; index < mlirOperationGetNumResults(operation); index++)
        if (!replace_value(edit, mlirOperationGetResult(operation, index), make))
            return false;
    mlirOperationDestroy(operation);
    return true;
}
