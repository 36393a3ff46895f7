// The tests for the sites of SPIR-V's features, each followed by the step that undoes one, if any.
#pragma once

#include "mutators/spirv/reduction/pruning.h"

// values.c
Id insert_value(Module *module, Instruction *before, uint32_t opcode, Id type, Words rest);
bool is_null_constant(const Module *module, const Instruction *instruction);
void spell_zero(Pruning *pruning, Instruction *constant);
bool is_specializable(const Module *module, const Instruction *instruction);
void freeze(Pruning *pruning, Instruction *constant);
bool is_undefined_pointer(const Module *module, const Instruction *instruction);
void make_variable(Pruning *pruning, Instruction *pointer);
bool is_chain_without_index(const Module *module, const Instruction *instruction);
bool has_index_out_of_range(const Module *module, const Instruction *instruction);
void index_first_member(Pruning *pruning, Instruction *access);
bool is_bitcast_across_lanes(const Module *module, const Instruction *instruction);
bool builds_vector_of_vectors(const Module *module, const Instruction *instruction);
bool is_image_sample(const Module *module, const Instruction *instruction);
bool has_string_as_value(const Module *module, const Instruction *instruction);
bool accesses_whole_builtin_block(const Module *module, const Instruction *instruction);
bool has_block_as_value(const Module *module, const Instruction *instruction);
bool selects_lane_of_builtin(const Module *module, const Instruction *instruction);
bool has_wide_index_in_shader(const Module *module, const Instruction *instruction);
bool is_phi_of_constant_operation(const Module *module, const Instruction *instruction);
bool reduces_vector_of_bools(const Module *module, const Instruction *instruction);
bool copies_with_memory_operands(const Module *module, const Instruction *instruction);

// layouts.c
bool pads_matrix_in_storage_buffer(const Module *module, const Instruction *instruction);

// types.c
bool is_number_of_other_width(const Module *module, const Instruction *instruction);
bool is_integer_of_odd_width(const Module *module, const Instruction *instruction);
void give_ordinary_width(Pruning *pruning, Instruction *type);
bool is_vector_of_odd_length(const Module *module, const Instruction *instruction);
void give_four_lanes(Pruning *pruning, Instruction *type);
bool is_vector_of_pointers(const Module *module, const Instruction *instruction);
bool is_empty_struct(const Module *module, const Instruction *instruction);
void add_member(Pruning *pruning, Instruction *structure);
bool is_huge_array(const Module *module, const Instruction *instruction);
bool is_untyped_pointer(const Module *module, const Instruction *instruction);

// structure.c
bool is_declaration(const Module *module, const Instruction *instruction);
void add_body(Pruning *pruning, Instruction *function);
void remove_site(Pruning *pruning, Instruction *site);
bool is_nameless_entry_point(const Module *module, const Instruction *instruction);
bool is_unreachable(const Module *module, const Instruction *instruction);
void make_return(Pruning *pruning, Instruction *terminator);
bool is_second_debug_set(const Module *module, const Instruction *instruction);
bool names_debug_instruction(const Module *module, const Instruction *instruction);
bool is_loop_that_never_continues(const Module *module, const Instruction *instruction);
void let_loop_continue(Pruning *pruning, Instruction *merge);
bool has_early_merge_block(const Module *module, const Instruction *instruction);
bool has_work_before_loop_exit(const Module *module, const Instruction *instruction);
bool has_branching_merge_block(const Module *module, const Instruction *instruction);
bool is_debug_scope(const Module *module, const Instruction *instruction);
bool is_graph(const Module *module, const Instruction *instruction);
bool is_other_stage(const Module *module, const Instruction *instruction);
void make_compute_stage(Pruning *pruning, Instruction *entry);
bool stands_for_usual_capability(const Module *module, const Instruction *instruction);
void declare_usual_capability(Pruning *pruning, Instruction *capability);
bool is_unlisted_output_with_initializer(const Module *module, const Instruction *instruction);

// annotations.c
bool is_name(const Module *module, const Instruction *instruction);
const char *text_of_name(const Instruction *name);
bool is_very_long_name(const Module *module, const Instruction *instruction);
bool repeats_name(const Module *module, const Instruction *instruction);
bool decorates_result(const Module *module, const Instruction *instruction);
bool decorates_plain_type(const Module *module, const Instruction *instruction);
bool decorates_vector_type(const Module *module, const Instruction *instruction);
bool is_decoration_group(const Module *module, const Instruction *instruction);
void flatten_group(Pruning *pruning, Instruction *group);
