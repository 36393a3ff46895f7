// The steps that make LLVM IR smaller.
#include "mutators/llvm/text/shrink.h"
#include "base/memory.h"
#include "base/text.h"
#include "mutators/llvm/blocks.h"
#include "mutators/llvm/values.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

// Those that pass the filter and are among the sites to act on.
static Values *take(IrEdit *edit, const Values *values, ValueFilter filter, Sites *sites) {
    Values *taken = edit_list(edit);
    for (size_t index = 0; index < values->count; index++)
        if (filter(values->items[index]) && sites_take(sites))
            values_add(taken, values->items[index]);
    return taken;
}

// Acts from the last to the first, so that users go before what they use.
static void for_taken(IrEdit *edit, const Values *values, ValueFilter filter, Sites *sites,
                      void (*act)(IrEdit *edit, LLVMValueRef value)) {
    Values *taken = take(edit, values, filter, sites);
    for (size_t index = taken->count; index-- > 0;)
        act(edit, taken->items[index]);
}

static Values *all_instructions(IrEdit *edit) {
    return edit_instructions(edit, edit->module);
}

static bool is_unused_global(LLVMValueRef global) {
    return !LLVMIsAGlobalAlias(global) && !LLVMGetFirstUse(global);
}

static void delete_global(IrEdit *edit, LLVMValueRef global) {
    (void)edit;
    if (LLVMIsAFunction(global))
        LLVMDeleteFunction(global);
    else
        LLVMDeleteGlobal(global);
}

static void remove_unused_globals(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_globals(edit), is_unused_global, sites, delete_global);
}

static bool is_removable(LLVMValueRef instruction) {
    return !LLVMIsATerminatorInst(instruction) && !LLVMIsALandingPadInst(instruction);
}

static void replace_by_zero(IrEdit *edit, LLVMValueRef instruction) {
    (void)edit;
    replace_instruction(instruction,
                        has_result(instruction) ? plain_constant(LLVMTypeOf(instruction)) : NULL);
}

static void remove_instructions(IrEdit *edit, Sites *sites) {
    for_taken(edit, all_instructions(edit), is_removable, sites, replace_by_zero);
}

static bool is_used_definition(LLVMValueRef global) {
    return !LLVMIsAGlobalAlias(global) && !LLVMIsDeclaration(global) && LLVMGetFirstUse(global);
}

static void make_declaration(IrEdit *edit, LLVMValueRef global) {
    if (LLVMIsAFunction(global)) {
        replacement_function(edit, global, LLVMGlobalGetValueType(global));
        LLVMDeleteFunction(global);
    } else {
        LLVMSetInitializer(global, NULL);
        LLVMSetLinkage(global, LLVMExternalLinkage);
    }
}

static void remove_definitions(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_globals(edit), is_used_definition, sites, make_declaration);
}

static void build_return(IrEdit *edit, LLVMValueRef function) {
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (LLVMGetTypeKind(result) == LLVMVoidTypeKind)
        LLVMBuildRetVoid(edit->builder);
    else
        LLVMBuildRet(edit->builder, plain_constant(result));
}

// Each edge of a branch is a site, and so is leaving the function there. The first one taken wins.
static bool simplify_branch(IrEdit *edit, LLVMValueRef branch, Sites *sites) {
    unsigned edges = LLVMGetNumSuccessors(branch);
    unsigned chosen = edges + 1;
    for (unsigned edge = edges > 1 ? 0 : 1; edge <= edges; edge++)
        if (sites_take(sites) && chosen > edges)
            chosen = edge;
    if (chosen > edges)
        return false;
    edit_move_to(edit, branch);
    if (chosen < edges)
        LLVMBuildBr(edit->builder, LLVMGetSuccessor(branch, chosen));
    else
        build_return(edit, edit_function(edit));
    replace_by_zero(edit, branch);
    return true;
}

static void simplify_branches(IrEdit *edit, Sites *sites) {
    for (LLVMValueRef function = LLVMGetFirstFunction(edit->module); function;
         function = LLVMGetNextFunction(function)) {
        bool changed = false;
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            changed |= simplify_branch(edit, LLVMGetBasicBlockTerminator(block), sites);
        if (changed || (LLVMCountBasicBlocks(function) > 1 && sites_take(sites)))
            repair_function(edit, function);
    }
}

static void merge_blocks(IrEdit *edit, Sites *sites) {
    for (LLVMValueRef function = LLVMGetFirstFunction(edit->module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block)) {
            LLVMBasicBlockRef head = sole_predecessor(edit, block);
            if (head && head != block &&
                LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(head)) == 1 && sites_take(sites))
                merge_with_predecessor(edit, block);
        }
}

static bool is_used_result(LLVMValueRef instruction) {
    return is_removable(instruction) && LLVMGetFirstUse(instruction) &&
           LLVMTypeIsSized(LLVMTypeOf(instruction));
}

// For faults that a constant would hide.
static void replace_by_earlier_value(IrEdit *edit, LLVMValueRef instruction) {
    edit_move_to(edit, instruction);
    Values *earlier = available_values(edit);
    for (size_t index = 0; index < earlier->count; index++)
        if (LLVMTypeOf(earlier->items[index]) == LLVMTypeOf(instruction) &&
            earlier->items[index] != instruction) {
            replace_instruction(instruction, earlier->items[index]);
            return;
        }
}

static void forward_values(IrEdit *edit, Sites *sites) {
    for_taken(edit, all_instructions(edit), is_used_result, sites, replace_by_earlier_value);
}

// The new function has a parameter for each of `sources`, which takes over its uses.
static void change_signature(IrEdit *edit, LLVMValueRef function, const Values *sources,
                             LLVMTypeRef result) {
    LLVMTypeRef *types = memory_zeroed(sources->count, sizeof *types);
    for (size_t index = 0; index < sources->count; index++)
        types[index] = LLVMTypeOf(sources->items[index]);
    LLVMTypeRef type = LLVMFunctionType(result, types, (unsigned)sources->count, false);
    free(types);
    LLVMValueRef replacement = replacement_function(edit, function, type);
    move_body(function, replacement);
    for (size_t index = 0; index < sources->count; index++)
        LLVMReplaceAllUsesWith(sources->items[index], LLVMGetParam(replacement, (unsigned)index));
    LLVMDeleteFunction(function);
}

static Values *used_parameters(IrEdit *edit, LLVMValueRef function) {
    Values *used = edit_list(edit);
    for (LLVMValueRef each = LLVMGetFirstParam(function); each; each = LLVMGetNextParam(each))
        if (LLVMGetFirstUse(each))
            values_add(used, each);
    return used;
}

static LLVMTypeRef result_type(LLVMValueRef function) {
    return LLVMGetReturnType(LLVMGlobalGetValueType(function));
}

static bool is_uncalled_definition(LLVMValueRef global) {
    return is_defined_function(global) && !LLVMGetFirstUse(global);
}

static bool may_become_parameter(LLVMValueRef instruction) {
    return is_used_result(instruction) &&
           is_uncalled_definition(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
}

static void replace_by_parameter(IrEdit *edit, LLVMValueRef instruction) {
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
    if (LLVMGetFirstUse(instruction)) {
        Values *sources = used_parameters(edit, function);
        values_add(sources, instruction);
        change_signature(edit, function, sources, result_type(function));
    }
    LLVMInstructionEraseFromParent(instruction);
}

static void lift_to_parameters(IrEdit *edit, Sites *sites) {
    for_taken(edit, all_instructions(edit), may_become_parameter, sites, replace_by_parameter);
}

static void drop_parameters(IrEdit *edit, LLVMValueRef function) {
    change_signature(edit, function, used_parameters(edit, function), result_type(function));
}

static void remove_parameters(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_globals(edit), is_uncalled_definition, sites, drop_parameters);
}

static void drop_result(IrEdit *edit, LLVMValueRef function) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef last = LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block));
        if (last) {
            edit_move_to(edit, last);
            LLVMBuildRetVoid(edit->builder);
            LLVMInstructionEraseFromParent(last);
        }
    }
    change_signature(edit, function, used_parameters(edit, function),
                     LLVMVoidTypeInContext(edit->context));
}

static void remove_results(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_globals(edit), is_uncalled_definition, sites, drop_result);
}

static void simplify_constants(IrEdit *edit, Sites *sites) {
    Values *instructions = all_instructions(edit);
    for (size_t index = 0; index < instructions->count; index++) {
        LLVMValueRef user = instructions->items[index];
        for (unsigned place = 0; place < (unsigned)LLVMGetNumOperands(user); place++) {
            LLVMValueRef operand = LLVMGetOperand(user, place);
            if (LLVMIsAConstant(operand) && !LLVMIsNull(operand) &&
                (LLVMIsAPHINode(user) || operand_is_free(user, place)) && sites_take(sites))
                LLVMSetOperand(user, place, plain_constant(LLVMTypeOf(operand)));
        }
    }
}

static void clear_metadata(LLVMValueRef instruction) {
    size_t count = 0;
    LLVMValueMetadataEntry *entries =
        LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
    for (unsigned index = 0; index < count; index++)
        LLVMSetMetadata(instruction, LLVMValueMetadataEntriesGetKind(entries, index), NULL);
    LLVMDisposeValueMetadataEntries(entries);
}

static void remove_metadata(IrEdit *edit, Sites *sites) {
    if (sites_take(sites))
        LLVMStripModuleDebugInfo(edit->module);
    Values *globals = edit_globals(edit);
    for (size_t index = 0; index < globals->count; index++)
        if (!LLVMIsAGlobalAlias(globals->items[index]) && sites_take(sites))
            LLVMGlobalClearMetadata(globals->items[index]);
    Values *instructions = all_instructions(edit);
    for (size_t index = 0; index < instructions->count; index++)
        if (LLVMHasMetadata(instructions->items[index]) && sites_take(sites))
            clear_metadata(instructions->items[index]);
}

// An entry point needs its stage and its workgroup size.
static bool describes_shader(LLVMAttributeRef attribute) {
    unsigned length = 0;
    return LLVMIsStringAttribute(attribute) &&
           text_starts_with(LLVMGetStringAttributeKind(attribute, &length), "hlsl.");
}

static void remove_attributes_at(LLVMValueRef holder, LLVMAttributeIndex place, Sites *sites) {
    bool call = is_call(holder);
    unsigned count =
        (call ? LLVMGetCallSiteAttributeCount : LLVMGetAttributeCountAtIndex)(holder, place);
    LLVMAttributeRef *attributes = memory_zeroed(count, sizeof *attributes);
    (call ? LLVMGetCallSiteAttributes : LLVMGetAttributesAtIndex)(holder, place, attributes);
    for (unsigned index = 0; index < count; index++) {
        if (describes_shader(attributes[index]) || !sites_take(sites))
            continue;
        if (LLVMIsStringAttribute(attributes[index])) {
            unsigned length = 0;
            const char *name = LLVMGetStringAttributeKind(attributes[index], &length);
            (call ? LLVMRemoveCallSiteStringAttribute
                  : LLVMRemoveStringAttributeAtIndex)(holder, place, name, length);
        } else {
            (call ? LLVMRemoveCallSiteEnumAttribute : LLVMRemoveEnumAttributeAtIndex)(
                holder, place, LLVMGetEnumAttributeKind(attributes[index]));
        }
    }
    free(attributes);
}

static void remove_attributes_of(LLVMValueRef holder, unsigned parameters, Sites *sites) {
    remove_attributes_at(holder, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, sites);
    for (unsigned place = LLVMAttributeReturnIndex; place <= parameters; place++)
        remove_attributes_at(holder, place, sites);
}

static void remove_attributes(IrEdit *edit, Sites *sites) {
    for (LLVMValueRef function = LLVMGetFirstFunction(edit->module); function;
         function = LLVMGetNextFunction(function))
        if (is_plain_function(function))
            remove_attributes_of(function, LLVMCountParams(function), sites);
    Values *instructions = all_instructions(edit);
    for (size_t index = 0; index < instructions->count; index++) {
        LLVMValueRef call = instructions->items[index];
        if (is_call(call))
            remove_attributes_of(call, LLVMGetNumArgOperands(call), sites);
    }
}

static bool has_special_linkage(LLVMValueRef global) {
    return LLVMGetLinkage(global) != LLVMExternalLinkage;
}

static void make_external(IrEdit *edit, LLVMValueRef global) {
    (void)edit;
    LLVMSetLinkage(global, LLVMExternalLinkage);
}

static void remove_linkages(IrEdit *edit, Sites *sites) {
    for_taken(edit, edit_globals(edit), has_special_linkage, sites, make_external);
}

const IrShrinkStep ir_shrink_steps[] = {
    remove_unused_globals, remove_instructions,   remove_definitions, simplify_branches,
    merge_blocks,          forward_values,        remove_metadata,    lift_to_parameters,
    remove_parameters,     remove_results,        simplify_constants, remove_attributes,
    remove_linkages,       remove_metadata_parts,
};
const size_t ir_shrink_step_count = COUNT_OF(ir_shrink_steps);
