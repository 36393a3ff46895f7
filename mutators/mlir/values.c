#include "mutators/mlir/values.h"

#include <mlir-c/BuiltinTypes.h>

void insert_operation(IrEdit *edit, MlirOperation operation) {
    MlirOperation place = is_symbol(operation) ? enclosing_symbol(edit->point) : edit->point;
    if (!is_symbol(operation))
        mlirOperationSetLocation(operation, mlirOperationGetLocation(place));
    mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(place), place, operation);
}

static bool supply_arguments(IrEdit *edit, MlirBlock entry) {
    intptr_t count = mlirBlockGetNumArguments(entry);
    for (intptr_t index = 0; index < count; index++) {
        MlirValue argument = mlirBlockGetArgument(entry, index);
        MlirValue value = value_of_type(edit, mlirValueGetType(argument));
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

bool insert_pattern(IrEdit *edit, const char *pattern, MlirType type, MlirValue *result) {
    *result = (MlirValue){NULL};
    MlirOperation code = pattern_code(edit, pattern, type);
    if (mlirOperationIsNull(code))
        return false;
    MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetRegion(code, 0));
    bool supplied = supply_arguments(edit, entry);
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

MlirType scalar_of(MlirType type) {
    return mlirTypeIsAVector(type) ? mlirShapedTypeGetElementType(type) : type;
}

MlirValue random_constant(IrEdit *edit, MlirType type) {
    const Dialect *dialect = dialect_of(edit->point);
    bool vector = mlirTypeIsAVector(type);
    const char *pattern = dialect->other;
    if (mlirTypeIsAInteger(scalar_of(type)))
        pattern = vector ? dialect->integers : dialect->integer;
    else if (mlirTypeIsAFloat(scalar_of(type)))
        pattern = vector ? dialect->reals : dialect->real;
    return make_value(edit, random_one_in(edit->random, 10) ? dialect->other : pattern, type);
}

MlirValue value_of_type(IrEdit *edit, MlirType type) {
    MlirValue found = find_value(edit, type, edit->random);
    if (!mlirValueIsNull(found) && !random_one_in(edit->random, 5))
        return found;
    // Translation folds operations on constants, and an initializer may not touch memory.
    if (is_function(enclosing_symbol(edit->point)) && random_one_in(edit->random, 2))
        return make_value(edit, dialect_of(edit->point)->loaded, type);
    return random_constant(edit, type);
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
}

bool replace_operation(IrEdit *edit, MlirOperation operation,
                       MlirValue (*make)(IrEdit *edit, MlirType type)) {
    edit->point = operation;
    for (intptr_t index = 0; index < mlirOperationGetNumResults(operation); index++) {
        MlirValue result = mlirOperationGetResult(operation, index);
        if (!is_used(result))
            continue;
        MlirValue value = make(edit, mlirValueGetType(result));
        if (mlirValueIsNull(value))
            return false;
        mlirValueReplaceAllUsesOfWith(result, value);
    }
    mlirOperationDestroy(operation);
    return true;
}
