// Edits of blocks and functions that the C API has no one call for.
#pragma once

#include "mutators/llvm/edit.h"

// NULL unless exactly one edge leads to the block.
LLVMBasicBlockRef sole_predecessor(IrEdit *edit, LLVMBasicBlockRef block);

// Moves what comes before the insertion point into a new block, and returns that block, which has
// no terminator yet. The rest stays, so the phis of its successors remain right.
LLVMBasicBlockRef split_block(IrEdit *edit);
// Joins a block with its sole predecessor, which must have no other successor.
void merge_with_predecessor(IrEdit *edit, LLVMBasicBlockRef block);
// After edges were removed: drops the blocks that nothing reaches, and their entries in phis.
void repair_function(IrEdit *edit, LLVMValueRef function);

// An empty function of another type that takes over the name, the uses and the function
// attributes of `function`. The caller deletes the old one.
LLVMValueRef replacement_function(IrEdit *edit, LLVMValueRef function, LLVMTypeRef type);
void move_body(LLVMValueRef from, LLVMValueRef to);
