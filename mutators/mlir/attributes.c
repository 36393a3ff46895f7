// Adds, changes and removes attributes.
#include "base/text.h"
#include "mutators/ir/choices.h"
#include "mutators/mlir/mutations.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <string.h>

enum { ELEMENTS_MAX = 32 };

static bool is_operation_on_values(MlirOperation operation) {
    return mlirOperationGetNumResults(operation) == 1 && mlirOperationGetNumOperands(operation) > 0;
}

// A row is drawn as often as it has names. With no random source, any row that fits will do.
static const AttributePattern *pick_pattern(MlirOperation operation, Random *random) {
    char padded[128];
    TEXT_FORMAT(padded, " %s ", mlir_name(operation));
    const AttributePattern *chosen = NULL;
    size_t seen = 0;
    for (const AttributePattern *row = dialect_of(operation)->attributes; row->names; row++) {
        if (row->operations ? !strstr(row->operations, padded) : !is_operation_on_values(operation))
            continue;
        if (!random)
            return row;
        for (const char *name = row->names; name; name = strchr(name + 1, ' '))
            chosen = random_one_in(random, ++seen) ? row : chosen;
    }
    return chosen;
}

static bool has_patterns(MlirOperation operation) {
    return pick_pattern(operation, NULL) != NULL;
}

bool add_attribute_here(IrEdit *edit) {
    const AttributePattern *row = pick_pattern(edit->point, edit->random);
    if (!row)
        return false;
    MlirAttribute value = pattern_attribute(edit, row->value);
    if (mlirAttributeIsNull(value))
        return false;
    Buffer name = {0};
    choose_part(edit->random, bytes_of_text(row->names), ' ', &name);
    set_attribute(edit->point, buffer_text(&name), value);
    buffer_free(&name);
    return true;
}

bool add_attribute(IrEdit *edit) {
    return edit_move_to_any(edit, has_patterns) && add_attribute_here(edit);
}

static bool is_symbol_or_module(MlirOperation operation) {
    return (is_symbol(operation) || is_named(operation, "builtin.module")) &&
           has_patterns(operation);
}

// Functions and modules are few among the operations, and have most of the attributes.
bool add_symbol_attributes(IrEdit *edit) {
    enum { ADDED_MAX = 6 };
    if (!edit_move_to_any(edit, is_symbol_or_module))
        return false;
    bool is_added = false;
    for (size_t count = 1 + random_below(edit->random, ADDED_MAX); count > 0; count--)
        is_added |= add_attribute_here(edit);
    return is_added;
}

static bool passes_parameters(MlirOperation operation) {
    if (is_named(operation, "llvm.call") || is_named(operation, "llvm.invoke"))
        return !mlirAttributeIsNull(get_attribute(operation, "callee"));
    return is_named(operation, "llvm.return") &&
           is_function(mlirOperationGetParentOperation(operation));
}

static const char *parameter_pattern(IrEdit *edit, MlirValue value, bool is_result) {
    MlirType type = mlirValueGetType(value);
    if (mlirTypeIsAInteger(type))
        return mlirIntegerTypeGetWidth(type) == 32 ? "{~{word-parameter}}"
                                                   : "{~{integer-parameter}}";
    if (mlirTypeIDEqual(mlirTypeGetTypeID(type), mlirTypeGetTypeID(pattern_type(edit, "$p"))))
        return is_result ? "{llvm.`noalias|nonnull|align = 8 : i64`}" : "{~{pointer-parameter}}";
    return "{~{parameter}}";
}

// Of a call, or of the function that a return is in.
bool add_parameter_attributes(IrEdit *edit) {
    if (!edit_move_to_any(edit, passes_parameters))
        return false;
    MlirOperation point = edit->point;
    bool is_call = !is_named(point, "llvm.return");
    MlirOperation owner = is_call ? point : enclosing_symbol(point);
    bool is_result = random_one_in(edit->random, 4);
    MlirBlock entry =
        mlirRegionGetFirstBlock(mlirBlockGetParentRegion(mlirOperationGetBlock(point)));
    MlirAttribute lists[ELEMENTS_MAX];
    intptr_t count = is_call && is_result   ? mlirOperationGetNumResults(point)
                     : is_call || is_result ? mlirOperationGetNumOperands(point)
                                            : mlirBlockGetNumArguments(entry);
    if (count == 0 || count > ELEMENTS_MAX)
        return false;
    for (intptr_t index = 0; index < count; index++) {
        MlirValue value = is_call && is_result   ? mlirOperationGetResult(point, index)
                          : is_call || is_result ? mlirOperationGetOperand(point, index)
                                                 : mlirBlockGetArgument(entry, index);
        lists[index] = pattern_attribute(edit, parameter_pattern(edit, value, is_result));
    }
    set_attribute(owner, is_result ? "res_attrs" : "arg_attrs",
                  mlirArrayAttrGet(edit->context, count, lists));
    return true;
}

static MlirAttribute varied(IrEdit *edit, MlirAttribute old);

static MlirAttribute varied_numbers(IrEdit *edit, MlirAttribute old) {
    bool wide = mlirAttributeIsADenseI64Array(old);
    intptr_t count = mlirDenseArrayGetNumElements(old);
    if (count == 0 || count > ELEMENTS_MAX)
        return old;
    int64_t longs[ELEMENTS_MAX];
    int32_t words[ELEMENTS_MAX];
    intptr_t changed = random_below(edit->random, (size_t)count);
    for (intptr_t index = 0; index < count; index++) {
        longs[index] = index == changed ? choose_integer(edit->random)
                       : wide           ? mlirDenseI64ArrayGetElement(old, index)
                                        : mlirDenseI32ArrayGetElement(old, index);
        words[index] = (int32_t)longs[index];
    }
    return wide ? mlirDenseI64ArrayGet(edit->context, count, longs)
                : mlirDenseI32ArrayGet(edit->context, count, words);
}

static MlirAttribute varied_array(IrEdit *edit, MlirAttribute old) {
    intptr_t count = mlirArrayAttrGetNumElements(old);
    if (count == 0 || count > ELEMENTS_MAX)
        return old;
    MlirAttribute elements[ELEMENTS_MAX];
    for (intptr_t index = 0; index < count; index++)
        elements[index] = mlirArrayAttrGetElement(old, index);
    MlirAttribute *changed = &elements[random_below(edit->random, (size_t)count)];
    *changed = varied(edit, *changed);
    return mlirArrayAttrGet(edit->context, count, elements);
}

// The same attribute if it is of a kind that has no variations.
static MlirAttribute varied(IrEdit *edit, MlirAttribute old) {
    if (mlirAttributeIsADenseI32Array(old) || mlirAttributeIsADenseI64Array(old))
        return varied_numbers(edit, old);
    if (mlirAttributeIsAArray(old))
        return varied_array(edit, old);
    if (mlirAttributeIsAInteger(old)) {
        MlirType type = mlirAttributeGetType(old);
        unsigned width = mlirTypeIsAInteger(type) ? mlirIntegerTypeGetWidth(type) : 64;
        int64_t number = choose_integer(edit->random);
        return mlirIntegerAttrGet(type, width < 63 ? number & ((INT64_C(1) << width) - 1) : number);
    }
    if (mlirAttributeIsAType(old) && !is_function(edit->point)) {
        MlirType type = pattern_type(edit, "$T");
        return mlirTypeIsNull(type) ? old : mlirTypeAttrGet(type);
    }
    return old;
}

// Segment sizes only describe the operands, and a wrong one is no module that text can spell.
static bool vary_attribute(IrEdit *edit, OperationFilter filter) {
    if (!edit_move_to_any(edit, filter))
        return false;
    MlirOperation operation = edit->point;
    intptr_t count = mlirOperationGetNumAttributes(operation);
    intptr_t first = random_below(edit->random, (size_t)count);
    for (intptr_t step = 0; step < count; step++) {
        MlirNamedAttribute old = mlirOperationGetAttribute(operation, (first + step) % count);
        MlirStringRef name = mlirIdentifierStr(old.name);
        if (strcasestr(name.data, "segment") || strstr(name.data, "bundle"))
            continue;
        if (mlirAttributeIsAUnit(old.attribute))
            return mlirOperationRemoveAttributeByName(operation, name);
        MlirAttribute value = varied(edit, old.attribute);
        if (!mlirAttributeEqual(value, old.attribute)) {
            mlirOperationSetAttributeByName(operation, name, value);
            return true;
        }
    }
    return false;
}

static bool has_attributes(MlirOperation operation) {
    return mlirOperationGetNumAttributes(operation) > 0;
}

bool change_attribute(IrEdit *edit) {
    return vary_attribute(edit, has_attributes);
}

static bool has_indexes(MlirOperation operation) {
    static const char *const names[] = {"rawConstantIndices", "position", "mask", "indices",
                                        "components"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++)
        if (!mlirAttributeIsNull(get_attribute(operation, names[index])))
            return true;
    return false;
}

bool change_index(IrEdit *edit) {
    return vary_attribute(edit, has_indexes);
}
