#include "mutators/llvm/blocks.h"

#include "base/memory.h"

#include <stdlib.h>

// One terminator for each edge into the block.
static Values *incoming_branches(IrEdit *edit, LLVMBasicBlockRef block) {
    Values *branches = edit_list(edit);
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use))
        if (LLVMIsATerminatorInst(LLVMGetUser(use)))
            values_add(branches, LLVMGetUser(use));
    return branches;
}

LLVMBasicBlockRef sole_predecessor(IrEdit *edit, LLVMBasicBlockRef block) {
    Values *branches = incoming_branches(edit, block);
    return branches->count == 1 ? LLVMGetInstructionParent(branches->items[0]) : NULL;
}

static void redirect_edges(IrEdit *edit, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    Values *branches = incoming_branches(edit, from);
    for (size_t index = 0; index < branches->count; index++)
        for (unsigned edge = 0; edge < LLVMGetNumSuccessors(branches->items[index]); edge++)
            if (LLVMGetSuccessor(branches->items[index], edge) == from)
                LLVMSetSuccessor(branches->items[index], edge, to);
}

// Moves a block's instructions, up to `end`, to before `place` in `to`, or to its end.
static void move_instructions(IrEdit *edit, LLVMBasicBlockRef from, LLVMValueRef end,
                              LLVMBasicBlockRef to, LLVMValueRef place) {
    // A new builder has no debug location to stamp on them.
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(edit->context);
    LLVMPositionBuilder(builder, to, place);
    for (LLVMValueRef each; (each = LLVMGetFirstInstruction(from)) != end;) {
        LLVMInstructionRemoveFromParent(each);
        LLVMInsertIntoBuilder(builder, each);
    }
    LLVMDisposeBuilder(builder);
}

LLVMBasicBlockRef split_block(IrEdit *edit) {
    LLVMBasicBlockRef tail = LLVMGetInstructionParent(edit->point);
    LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(edit->context, tail, "");
    redirect_edges(edit, tail, head);
    move_instructions(edit, tail, edit->point, head, NULL);
    return head;
}

void merge_with_predecessor(IrEdit *edit, LLVMBasicBlockRef block) {
    LLVMBasicBlockRef head = sole_predecessor(edit, block);
    for (LLVMValueRef phi; (phi = LLVMIsAPHINode(LLVMGetFirstInstruction(block)));)
        replace_instruction(phi, LLVMGetIncomingValue(phi, 0));
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(head));
    move_instructions(edit, head, NULL, block, LLVMGetFirstInstruction(block));
    redirect_edges(edit, head, block);
    LLVMMoveBasicBlockAfter(block, head);
    LLVMDeleteBasicBlock(head);
}

static bool holds(const Values *values, LLVMValueRef value) {
    for (size_t index = 0; index < values->count; index++)
        if (values->items[index] == value)
            return true;
    return false;
}

static Values *reachable_blocks(IrEdit *edit, LLVMValueRef function) {
    Values *reached = edit_list(edit);
    values_add(reached, LLVMBasicBlockAsValue(LLVMGetEntryBasicBlock(function)));
    for (size_t index = 0; index < reached->count; index++) {
        LLVMValueRef branch =
            LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(reached->items[index]));
        for (unsigned edge = 0; edge < LLVMGetNumSuccessors(branch); edge++) {
            LLVMValueRef successor = LLVMBasicBlockAsValue(LLVMGetSuccessor(branch, edge));
            if (!holds(reached, successor))
                values_add(reached, successor);
        }
    }
    return reached;
}

static void empty_block(LLVMBasicBlockRef block) {
    for (LLVMValueRef last; (last = LLVMGetLastInstruction(block));)
        replace_instruction(last, has_result(last) ? LLVMGetUndef(LLVMTypeOf(last)) : NULL);
}

static void repair_phi(IrEdit *edit, LLVMValueRef phi, const Values *branches) {
    edit_move_to(edit, phi);
    LLVMValueRef repaired = LLVMBuildPhi(edit->builder, LLVMTypeOf(phi), "");
    for (size_t index = 0; index < branches->count; index++) {
        LLVMBasicBlockRef source = LLVMGetInstructionParent(branches->items[index]);
        LLVMValueRef value = LLVMGetUndef(LLVMTypeOf(phi));
        for (unsigned entry = 0; entry < LLVMCountIncoming(phi); entry++)
            if (LLVMGetIncomingBlock(phi, entry) == source)
                value = LLVMGetIncomingValue(phi, entry);
        LLVMAddIncoming(repaired, &value, &source, 1);
    }
    replace_instruction(phi, repaired);
}

void repair_function(IrEdit *edit, LLVMValueRef function) {
    Values *reached = reachable_blocks(edit, function);
    Values *blocks = edit_blocks(edit, function);
    Values *dead = edit_list(edit);
    for (size_t index = 0; index < blocks->count; index++)
        if (!holds(reached, blocks->items[index])) {
            values_add(dead, blocks->items[index]);
            empty_block(LLVMValueAsBasicBlock(blocks->items[index]));
        }
    for (size_t index = 0; index < reached->count; index++) {
        LLVMBasicBlockRef block = LLVMValueAsBasicBlock(reached->items[index]);
        Values *branches = incoming_branches(edit, block);
        for (LLVMValueRef phi = LLVMGetFirstInstruction(block), next; LLVMIsAPHINode(phi);
             phi = next) {
            next = LLVMGetNextInstruction(phi);
            if (LLVMCountIncoming(phi) != branches->count)
                repair_phi(edit, phi, branches);
        }
    }
    for (size_t index = 0; index < dead->count; index++)
        LLVMDeleteBasicBlock(LLVMValueAsBasicBlock(dead->items[index]));
}

LLVMValueRef replacement_function(IrEdit *edit, LLVMValueRef function, LLVMTypeRef type) {
    LLVMValueRef replacement = LLVMAddFunction(edit->module, "", type);
    pass_name(function, replacement);
    LLVMSetFunctionCallConv(replacement, LLVMGetFunctionCallConv(function));
    LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    unsigned count = LLVMGetAttributeCountAtIndex(function, whole);
    LLVMAttributeRef *attributes = memory_zeroed(count, sizeof *attributes);
    LLVMGetAttributesAtIndex(function, whole, attributes);
    for (unsigned index = 0; index < count; index++)
        LLVMAddAttributeAtIndex(replacement, whole, attributes[index]);
    free(attributes);
    LLVMReplaceAllUsesWith(function, LLVMConstPointerCast(replacement, LLVMTypeOf(function)));
    return replacement;
}

void move_body(LLVMValueRef from, LLVMValueRef to) {
    LLVMSetLinkage(to, LLVMGetLinkage(from));
    if (LLVMHasPersonalityFn(from))
        LLVMSetPersonalityFn(to, LLVMGetPersonalityFn(from));
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(from));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(to, block);
    }
}
