// The steps of a reduction. Each simplifies one instruction, its site, and tries to keep a valid
// module valid. A step is followed by pruning_finish().
#pragma once

#include "mutators/spirv/reduction/pruning.h"

// Control flow. The first three take a terminator, and need step_drop_dead_blocks() afterwards.
void step_take_first_branch(Pruning *pruning, Instruction *terminator);
void step_take_last_branch(Pruning *pruning, Instruction *terminator);
void step_skip_construct(Pruning *pruning, Instruction *terminator);
// The labels of the blocks that nothing reaches.
IdMap dead_blocks_find(Module *module);
// A block in `spared`, which may be NULL, stays as long as all that it branches to does.
void step_drop_dead_blocks(Pruning *pruning, Instruction *function, const IdMap *spared);
// Gives each phi one pair for each predecessor of its block.
void step_repair_phis(Pruning *pruning, Instruction *function);
// For an OpBranch to the block that follows it.
void step_join_blocks(Pruning *pruning, Instruction *branch);
// Makes one block of the whole body. Blocks come after their dominators, so this keeps every use
// after its definition.
void step_straighten(Pruning *pruning, Instruction *function);

// Functions. Each takes time linear in the module.
void step_inline(Pruning *pruning, Instruction *call);
void step_remove_parameter(Pruning *pruning, Instruction *parameter);
void step_remove_return_value(Pruning *pruning, Instruction *function);

// Values and types.
void step_undefine(Pruning *pruning, Instruction *value);
// Replaces a value by an operand of the same type, or a type by its first part.
void step_bypass(Pruning *pruning, Instruction *instruction);
// Replaces a phi by its last value, which in a loop's header is usually that of the back edge.
void step_take_last_value(Pruning *pruning, Instruction *phi);
// Replaces a value by the first global of the same type, or a type by an equal one. Linear.
void step_reuse_global(Pruning *pruning, Instruction *instruction);
void step_drop_optional_operands(Pruning *pruning, Instruction *instruction);
// The last element of a list, such as a case, an index or an argument.
void step_drop_last_operand(Pruning *pruning, Instruction *instruction);
void step_shorten_text(Pruning *pruning, Instruction *instruction);
// Linear.
void step_remove_member(Pruning *pruning, Instruction *structure, uint32_t member);
// Takes along the instructions that only it enables, which may be valid only all together. Linear.
void step_remove_capability(Pruning *pruning, Instruction *capability);
