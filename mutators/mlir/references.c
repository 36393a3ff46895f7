#include "mutators/mlir/references.h"

#include "base/memory.h"

#include <mlir-c/BuiltinAttributes.h>
#include <stdlib.h>

const char *symbol_name(MlirOperation symbol) {
    MlirAttribute name = get_attribute(symbol, "sym_name");
    if (mlirAttributeIsNull(name) || !mlirAttributeIsAString(name))
        return "";
    MlirStringRef text = mlirStringAttrGetValue(name);
    return text.length > 0 ? text.data : "";
}

MlirOperation find_symbol(IrEdit *edit, MlirOperation root, const char *name) {
    Operations *symbols = edit_collect(edit, root, is_symbol);
    for (size_t index = 0; index < symbols->count; index++)
        if (text_equal(symbol_name(symbols->items[index]), name))
            return symbols->items[index];
    return (MlirOperation){NULL};
}

static const char *referred_name(MlirAttribute reference) {
    MlirStringRef text = mlirSymbolRefAttrGetRootReference(reference);
    return text.length > 0 ? text.data : "";
}

static void list_in_attribute(MlirAttribute attribute, TextList *names) {
    if (mlirAttributeIsASymbolRef(attribute))
        text_list_add(names, referred_name(attribute));
    else if (mlirAttributeIsAArray(attribute))
        for (intptr_t index = 0; index < mlirArrayAttrGetNumElements(attribute); index++)
            list_in_attribute(mlirArrayAttrGetElement(attribute, index), names);
}

void list_references(MlirOperation operation, TextList *names) {
    intptr_t count = mlirOperationGetNumAttributes(operation);
    for (intptr_t index = 0; index < count; index++)
        list_in_attribute(mlirOperationGetAttribute(operation, index).attribute, names);
}

void list_all_references(IrEdit *edit, MlirOperation root, TextList *names) {
    Operations *operations = edit_collect(edit, root, NULL);
    for (size_t index = 0; index < operations->count; index++)
        list_references(operations->items[index], names);
}

bool has_references(MlirOperation operation) {
    TextList names = {0};
    list_references(operation, &names);
    bool any = names.count > 0;
    text_list_free(&names);
    return any;
}

bool is_referenced(IrEdit *edit, MlirOperation symbol) {
    TextList names = {0};
    list_all_references(edit, edit->module, &names);
    bool found = text_list_contains(&names, symbol_name(symbol));
    text_list_free(&names);
    return found;
}

static MlirAttribute redirected(MlirAttribute attribute, const char *from, const char *to) {
    MlirContext context = mlirAttributeGetContext(attribute);
    if (mlirAttributeIsASymbolRef(attribute) && text_equal(referred_name(attribute), from))
        return mlirFlatSymbolRefAttrGet(context, mlir_string(to));
    if (!mlirAttributeIsAArray(attribute))
        return attribute;
    intptr_t count = mlirArrayAttrGetNumElements(attribute);
    MlirAttribute *elements = memory_zeroed((size_t)count, sizeof *elements);
    for (intptr_t index = 0; index < count; index++)
        elements[index] = redirected(mlirArrayAttrGetElement(attribute, index), from, to);
    attribute = mlirArrayAttrGet(context, count, elements);
    free(elements);
    return attribute;
}

void redirect_references(MlirOperation operation, const char *from, const char *to) {
    for (intptr_t index = 0; index < mlirOperationGetNumAttributes(operation); index++) {
        MlirNamedAttribute old = mlirOperationGetAttribute(operation, index);
        MlirAttribute value = redirected(old.attribute, from, to);
        if (!mlirAttributeEqual(value, old.attribute))
            mlirOperationSetAttributeByName(operation, mlirIdentifierStr(old.name), value);
    }
}
