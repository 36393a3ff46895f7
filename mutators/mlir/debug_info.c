// Gives functions subprograms, and their operations locations, variables and labels.
#include "mutators/mlir/debug_info.h"

#include "base/text.h"
#include "mutators/mlir/bridge.h"
#include "mutators/mlir/mutations.h"

bool is_debug_record(MlirOperation operation) {
    return text_starts_with(mlir_name(operation), "llvm.intr.dbg.");
}

static bool can_have_debug_info(MlirOperation operation) {
    MlirOperation parent = mlirOperationGetParentOperation(operation);
    return !mlirOperationIsNull(parent) && is_named(parent, "llvm.func") &&
           !is_debug_record(operation) && !is_named(operation, "llvm.landingpad");
}

static bool locate(IrEdit *edit, MlirOperation operation, const char *pattern) {
    MlirAttribute location = pattern_attribute(edit, pattern);
    if (mlirAttributeIsNull(location))
        return false;
    mlirOperationSetLocation(operation, mlirLocationFromAttribute(location));
    edit->prints_locations = true;
    return true;
}

// Moves into a function, which is given a subprogram unless it has one.
static bool enter_described_function(IrEdit *edit) {
    if (!edit_move_to_any(edit, can_have_debug_info))
        return false;
    MlirOperation function = enclosing_symbol(edit->point);
    return mlirLocationIsAFused(mlirOperationGetLocation(function)) ||
           locate(edit, function, "loc(fused<~{subprogram}>[~{line}])");
}

static bool bind_own_subprogram(IrEdit *edit) {
    MlirOperation function = enclosing_symbol(edit->point);
    MlirAttribute own = mlirLocationFusedGetMetadata(mlirOperationGetLocation(function));
    if (!mlirAttributeIsNull(own))
        bridge_replace_attribute(function, pattern_attribute(edit, OWN_SUBPROGRAM), own);
    return !mlirAttributeIsNull(own);
}

bool change_location(IrEdit *edit) {
    return enter_described_function(edit) && locate(edit, edit->point, "loc(~{location})") &&
           bind_own_subprogram(edit);
}

bool insert_debug_record(IrEdit *edit) {
    static const char pattern[] =
        "llvm.intr.dbg.`value ~{variable} = %$e : $e|value ~{variable} ~{expression} = %$T : $T|"
        "declare ~{variable} = %$P : $P|declare ~{variable} ~{expression} = %$P : $P|"
        "label #llvm.di_label<scope = ~{local-scope}, name = \"~s\", file = ~{file}, line = ~z>`";
    MlirValue none;
    return enter_described_function(edit) &&
           insert_pattern(edit, pattern, (MlirType){NULL}, &none) && bind_own_subprogram(edit);
}
