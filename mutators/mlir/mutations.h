// The mutations of MLIR, by file. table.c names and describes them.
#pragma once

#include "mutators/mlir/values.h"

// structure.c
bool insert_chosen(IrEdit *edit, const char *pattern); // at the insertion point
bool insert_code(IrEdit *edit, CodeKind kind);
bool insert_many(IrEdit *edit);
bool change_operator(IrEdit *edit);
bool retype_operation(IrEdit *edit);
bool retype_one_value(IrEdit *edit);
bool delete_operation(IrEdit *edit);
bool rewire_operand(IrEdit *edit);
bool change_constant(IrEdit *edit);
bool splice_operations(IrEdit *edit);

// symbols.c
bool symbol_missing(IrEdit *edit);
bool symbol_not_function(IrEdit *edit);
bool symbol_signature(IrEdit *edit);
bool symbol_builtin_name(IrEdit *edit);
bool callee_null(IrEdit *edit);
bool callee_indirect(IrEdit *edit);

// attributes.c
bool add_attribute_here(IrEdit *edit); // to the operation at the insertion point
bool add_attribute(IrEdit *edit);
bool add_symbol_attributes(IrEdit *edit);
bool add_parameter_attributes(IrEdit *edit);
bool change_attribute(IrEdit *edit);
bool change_index(IrEdit *edit);

// debug_info.c
bool change_location(IrEdit *edit);
bool insert_debug_record(IrEdit *edit);
