// Inserts code, and finds or makes values, at the insertion point.
#pragma once

#include "mutators/mlir/literals.h"
#include "mutators/mlir/pattern.h"

// Inserts a pattern's code, and puts its symbols beside the current one. `type`, unless null, is
// $T. `result` receives the last value that the code makes, or null.
bool insert_pattern(IrEdit *edit, const char *pattern, MlirType type, MlirValue *result);
// Takes ownership.
void insert_operation(IrEdit *edit, MlirOperation operation);

// A value that is sure to come before the insertion point: a random one, or with no random source
// the outermost. Null if there is none.
MlirValue find_value(const IrEdit *edit, MlirType type, Random *random);
// These give null if the dialect cannot make such a value.
MlirValue plain_value(IrEdit *edit, MlirType type);
MlirValue random_constant(IrEdit *edit, MlirType type);
MlirValue value_of_type(IrEdit *edit, MlirType type);

// Often makes a later operation use the value, which may be null.
void use_value(IrEdit *edit, MlirValue value);
// Gives the users of a value, if it has any, one from `make`. False if it cannot.
bool replace_value(IrEdit *edit, MlirValue value, MlirValue (*make)(IrEdit *edit, MlirType type));
// Erases an operation, and gives its users values from `make`. False if it cannot.
bool replace_operation(IrEdit *edit, MlirOperation operation,
                       MlirValue (*make)(IrEdit *edit, MlirType type));
