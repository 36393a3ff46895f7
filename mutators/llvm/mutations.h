// The mutations of LLVM IR, by file. table.c names and describes them.
#pragma once

#include "mutators/llvm/values.h"

// arithmetic.c
bool insert_binary(IrEdit *edit);
bool insert_compare(IrEdit *edit);
bool insert_cast(IrEdit *edit);
bool insert_select(IrEdit *edit);
bool change_operator(IrEdit *edit);
bool retype_operation(IrEdit *edit);

// symbols.c
bool insert_call(IrEdit *edit);
bool callee_missing(IrEdit *edit);
bool callee_null(IrEdit *edit);
bool callee_indirect(IrEdit *edit);
bool callee_not_function(IrEdit *edit);
bool callee_signature(IrEdit *edit);
bool refer_to_symbol(IrEdit *edit);

// builtins/calls.c
bool insert_builtin(IrEdit *edit);
bool callee_builtin_name(IrEdit *edit);
bool insert_intrinsic(IrEdit *edit);

// access.c
bool insert_gep(IrEdit *edit);
bool insert_vector_access(IrEdit *edit);
bool insert_aggregate_access(IrEdit *edit);
bool insert_memory_access(IrEdit *edit);
bool change_index(IrEdit *edit);
bool change_address_space(IrEdit *edit);

// structure.c
bool delete_instruction(IrEdit *edit);
bool rewire_operand(IrEdit *edit);
bool change_constant(IrEdit *edit);
bool add_branch(IrEdit *edit);
bool add_loop(IrEdit *edit);
bool add_function(IrEdit *edit);
bool splice_instructions(IrEdit *edit);

// attributes.c
bool change_attribute(IrEdit *edit);
bool change_linkage(IrEdit *edit);

// text/debug_info.c
bool add_debug_function(IrEdit *edit);
bool add_debug_variable(IrEdit *edit);
bool add_debug_entity(IrEdit *edit);

// text/properties.c
bool add_metadata(IrEdit *edit);
bool add_attribute(IrEdit *edit);
bool add_flags(IrEdit *edit);

// text/snippets.c
bool add_module_metadata(IrEdit *edit);
bool insert_annotation(IrEdit *edit);
bool insert_idiom(IrEdit *edit);
bool add_control_flow(IrEdit *edit);
bool add_hinted_loop(IrEdit *edit);
bool insert_cxx_call(IrEdit *edit);
bool insert_atomic(IrEdit *edit);
bool insert_constant_expression(IrEdit *edit);
bool insert_resource(IrEdit *edit);
