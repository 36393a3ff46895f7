// Features of entry points, functions, control flow and debug information.
#include "base/memory.h"
#include "mutators/input_features/spirv/sites.h"
#include "mutators/spirv/editing.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#include <string.h>

enum { INITIALIZER = 3 };

bool is_declaration(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpFunction && !function_entry((Instruction *)instruction);
}

void add_body(Pruning *pruning, Instruction *function) {
    Module *module = pruning->module;
    Instruction *end = function_end(function);
    Id type = instruction_type(function);
    module_insert(module, end,
                  instruction_create(module, SpvOpLabel, WORDS(module_new_id(module))));
    module_insert(module, end,
                  id_is(module, type, SpvOpTypeVoid)
                      ? instruction_create(module, SpvOpReturn, NO_WORDS)
                      : instruction_create(module, SpvOpReturnValue,
                                           WORDS(pruning_undefined(pruning, type))));
    Instruction *linkage =
        module_decoration(module, instruction_result(function), SpvDecorationLinkageAttributes);
    if (linkage)
        instruction_set(linkage, linkage->count - 1U, SpvLinkageTypeExport);
}

void remove_site(Pruning *pruning, Instruction *site) {
    (void)pruning;
    pruning_remove(site);
}

bool is_nameless_entry_point(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpEntryPoint && !*instruction_text(instruction, 2);
}

bool is_unreachable(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpUnreachable &&
           id_is(module, instruction_type(enclosing_function((Instruction *)instruction)),
                 SpvOpTypeVoid);
}

void make_return(Pruning *pruning, Instruction *terminator) {
    instruction_rewrite(pruning->module, terminator, SpvOpReturn, NO_WORDS);
}

static bool imports_debug_set(const Instruction *instruction) {
    return instruction_is(instruction, SpvOpExtInstImport) &&
           strstr(instruction_text(instruction, 1), "DebugInfo");
}

bool is_second_debug_set(const Module *module, const Instruction *instruction) {
    if (!imports_debug_set(instruction))
        return false;
    const Instruction *first = module->first;
    while (!imports_debug_set(first))
        first = first->next;
    return first != instruction;
}

bool names_debug_instruction(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpName)
        return false;
    const Instruction *named = module_definition(module, instruction_operand(instruction, 0));
    return instruction_is(named, SpvOpExtInst) &&
           imports_debug_set(module_definition(module, instruction_operand(named, 2)));
}

bool is_loop_that_never_continues(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpLoopMerge || !instruction_is(instruction->next, SpvOpBranch))
        return false;
    FOR_EACH_INSTRUCTION (branch, module)
        if (opcode_ends_block(branch->opcode) &&
            instruction_uses(module, branch, instruction_operand(instruction, 1)))
            return false;
    return true;
}

void let_loop_continue(Pruning *pruning, Instruction *merge) {
    Module *module = pruning->module;
    Instruction *boolean = module_find(module, SpvOpTypeBool);
    if (!boolean)
        boolean =
            module_insert(module, pruning->first_function,
                          instruction_create(module, SpvOpTypeBool, WORDS(module_new_id(module))));
    instruction_rewrite(module, merge->next, SpvOpBranchConditional,
                        WORDS(pruning_undefined(pruning, instruction_result(boolean)),
                              instruction_operand(merge, 1), instruction_operand(merge->next, 0)));
}

static const Instruction *merge_block_of_loop(const Module *module, const Instruction *merge) {
    return merge->opcode == SpvOpLoopMerge
               ? module_definition(module, instruction_operand(merge, 0))
               : NULL;
}

bool has_early_merge_block(const Module *module, const Instruction *instruction) {
    const Instruction *each = merge_block_of_loop(module, instruction);
    while (each && instruction_result(each) != instruction_operand(instruction, 1))
        each = each->next;
    return each != NULL;
}

bool has_branching_merge_block(const Module *module, const Instruction *instruction) {
    const Instruction *each = merge_block_of_loop(module, instruction);
    while (each && !opcode_ends_block(each->opcode))
        each = each->next;
    return each && instruction_uses_opcode(module, each, SpvOpLabel);
}

// A phi carries the loop's state, which every unrolling passes on.
static bool counts_after_loop(const Module *module, const Instruction *instruction,
                              const Instruction *merge_block) {
    if (instruction->opcode == SpvOpStore || instruction->opcode == SpvOpFunctionCall)
        return true;
    if (!instruction_type(instruction) || instruction->opcode == SpvOpPhi)
        return false;
    for (const Instruction *user = merge_block; user; user = user->next)
        if (instruction_uses(module, user, instruction_result(instruction)))
            return true;
    return false;
}

bool has_work_before_loop_exit(const Module *module, const Instruction *instruction) {
    const Instruction *merge_block = merge_block_of_loop(module, instruction);
    if (!merge_block)
        return false;
    const Instruction *each = instruction;
    while (each->previous && each->opcode != SpvOpLabel)
        each = each->previous;
    bool has_work = false;
    for (; each && each->opcode != SpvOpBranchConditional; each = each->next)
        has_work |= counts_after_loop(module, each, merge_block);
    return has_work && each && instruction_uses(module, each, instruction_result(merge_block));
}

bool is_debug_scope(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_extended_info(module, instruction);
    return info && !strcmp(info->name, "DebugScope");
}

bool is_graph(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == grammar_opcode_value("OpGraphARM");
}

static bool has_stage_output(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpVariable && instruction_operand(each, 2) == SpvStorageClassOutput)
            return true;
    return false;
}

// A compute shader with an output passes the validator, but would make a report look absurd.
bool is_other_stage(const Module *module, const Instruction *instruction) {
    uint32_t model = instruction_operand(instruction, 0);
    return instruction->opcode == SpvOpEntryPoint && model != SpvExecutionModelGLCompute &&
           model != SpvExecutionModelKernel && !has_stage_output(module);
}

void make_compute_stage(Pruning *pruning, Instruction *entry) {
    Module *module = pruning->module;
    Id function = instruction_operand(entry, 1);
    instruction_set(entry, 0, SpvExecutionModelGLCompute);
    FOR_EACH_INSTRUCTION (mode, module)
        if (opcode_section(mode->opcode) == SECTION_EXECUTION_MODE &&
            instruction_operand(mode, 0) == function)
            pruning_remove(mode);
    module_insert(module, section_end(module, SECTION_EXECUTION_MODE),
                  instruction_create(module, SpvOpExecutionMode,
                                     WORDS(function, SpvExecutionModeLocalSize, 1, 1, 1)));
}

// Reduction may have removed a usual capability and kept a rare one, only since that implies it.
// Returns the usual one, or SpvCapabilityMax.
static SpvCapability usual_capability_behind(const Module *module, const Instruction *instruction) {
    static const SpvCapability usual[] = {SpvCapabilityShader, SpvCapabilityKernel,
                                          SpvCapabilityAddresses};
    for (size_t i = 0; i < COUNT_OF(usual) && instruction->opcode == SpvOpCapability; i++) {
        const Instruction *each = module->first;
        while (instruction_is(each, SpvOpCapability) && instruction_operand(each, 0) != usual[i])
            each = each->next;
        if (!instruction_is(each, SpvOpCapability) &&
            capability_implies(instruction_operand(instruction, 0), usual[i]))
            return usual[i];
    }
    return SpvCapabilityMax;
}

bool stands_for_usual_capability(const Module *module, const Instruction *instruction) {
    return usual_capability_behind(module, instruction) != SpvCapabilityMax;
}

// An earlier site may have declared it already.
void declare_usual_capability(Pruning *pruning, Instruction *capability) {
    SpvCapability usual = usual_capability_behind(pruning->module, capability);
    if (usual != SpvCapabilityMax)
        instruction_set(capability, 0, usual);
}

bool is_unlisted_output_with_initializer(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpVariable || instruction->count <= INITIALIZER ||
        instruction_operand(instruction, 2) != SpvStorageClassOutput)
        return false;
    FOR_EACH_INSTRUCTION (entry, module)
        if (entry->opcode == SpvOpEntryPoint &&
            instruction_uses(module, entry, instruction_result(instruction)))
            return false;
    return true;
}
