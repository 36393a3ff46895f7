// Finds symbols and the attributes that refer to them, in any operation of any dialect.
#pragma once

#include "base/text.h"
#include "mutators/mlir/edit.h"

// "" if it has none. The text lives as long as the context.
const char *symbol_name(MlirOperation symbol);
// Null if `root` holds none of that name.
MlirOperation find_symbol(IrEdit *edit, MlirOperation root, const char *name);

// Adds the names that the operation's own attributes refer to.
void list_references(MlirOperation operation, TextList *names);
// The same for all that `root` holds, and for itself.
void list_all_references(IrEdit *edit, MlirOperation root, TextList *names);
bool has_references(MlirOperation operation);
void redirect_references(MlirOperation operation, const char *from, const char *to);
bool is_referenced(IrEdit *edit, MlirOperation symbol);
