// An MLIR module that is being changed, and ways to look through it.
#pragma once

#include "mutators/ir/language.h"
#include "mutators/mlir/text.h"

// The edit owns every list that it hands out.
typedef struct Operations {
    MlirOperation *items;
    size_t count;
    size_t capacity;
    struct Operations *older;
} Operations;

struct IrEdit {
    MlirContext context;
    MlirOperation module;
    MlirOperation point; // new code goes before this operation
    Random *random;
    Bytes donor;
    bool prints_locations; // they carry debug information
    Operations *lists;
};

typedef bool (*OperationFilter)(MlirOperation operation);

Operations *edit_list(IrEdit *edit);
void operations_add(Operations *operations, MlirOperation operation);
// What `root` holds at any depth and passes the filter, which may be NULL. In the order of the
// text, so `root` itself may come first.
Operations *edit_collect(IrEdit *edit, MlirOperation root, OperationFilter filter);
// Null if the list is empty.
MlirOperation edit_pick(IrEdit *edit, const Operations *operations);
// Moves to a random operation that passes the filter. False if there is none.
bool edit_move_to_any(IrEdit *edit, OperationFilter filter);

bool is_named(MlirOperation operation, const char *name);
// A function, a global or the like; not a module.
bool is_symbol(MlirOperation operation);
bool is_function(MlirOperation operation);
// A symbol, or anything else that a module holds directly.
bool is_declaration(MlirOperation operation);
// Inside a function or the initializer of a global.
bool is_code(MlirOperation operation);
// Code other than a terminator.
bool is_inner_code(MlirOperation operation);
bool is_spirv(MlirOperation operation);
// The symbol whose code this is, or null.
MlirOperation enclosing_symbol(MlirOperation operation);
bool is_used(MlirValue value);
MlirAttribute get_attribute(MlirOperation operation, const char *name);
void set_attribute(MlirOperation operation, const char *name, MlirAttribute value);
// Moves `first` and what follows it in its block to the end of `to`.
void move_rest_of_block(MlirOperation first, MlirBlock to);
