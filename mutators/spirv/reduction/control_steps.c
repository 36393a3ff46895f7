#include "mutators/spirv/reduction/steps.h"

#include "mutators/spirv/editing.h"
#include "spirv/flow.h"
#include "spirv/layout.h"
#include "spirv/types.h"

static void branch_to(Pruning *pruning, Instruction *terminator, Id target) {
    if (instruction_is(terminator->previous, SpvOpSelectionMerge))
        module_remove(pruning->module, terminator->previous);
    instruction_rewrite(pruning->module, terminator, SpvOpBranch, WORDS(target));
}

void step_take_first_branch(Pruning *pruning, Instruction *terminator) {
    if (terminator->opcode != SpvOpBranch)
        branch_to(pruning, terminator, instruction_operand(terminator, 1));
}

void step_take_last_branch(Pruning *pruning, Instruction *terminator) {
    size_t last = terminator->opcode == SpvOpSwitch ? terminator->count - 1U : 2;
    if (terminator->opcode != SpvOpBranch)
        branch_to(pruning, terminator, instruction_operand(terminator, last));
}

void step_skip_construct(Pruning *pruning, Instruction *terminator) {
    Instruction *merge = terminator->previous;
    if (!instruction_is_merge(merge)) {
        instruction_rewrite(pruning->module, terminator, SpvOpUnreachable, NO_WORDS);
        return;
    }
    module_remove(pruning->module, merge);
    instruction_rewrite(pruning->module, terminator, SpvOpBranch,
                        WORDS(instruction_operand(merge, 0)));
}

// A dead block that a live header names must stay, though without content.
static void keep_as_stub(Module *module, const Block *stub, uint32_t opcode, Words operands) {
    if (!stub || stub->reachable || stub->last == stub->label)
        return;
    stub->label->marked = false;
    stub->last->marked = false;
    instruction_rewrite(module, stub->last, opcode, operands);
}

// Leaves one pair for each predecessor that stays.
static void rebuild_phi(Pruning *pruning, const Block *block, Instruction *phi) {
    Module *module = pruning->module;
    IdMap values = module_id_map(module);
    for (size_t index = 2; index + 1 < phi->count; index += 2)
        id_map_put(&values, phi->operands[index + 1], &phi->operands[index]);
    uint32_t *pairs = ARENA_ARRAY(&module->arena, uint32_t, 2 * block->predecessor_count);
    size_t count = 0;
    for (size_t index = 0; index < block->predecessor_count; index++) {
        const Block *parent = block->predecessors[index];
        if (parent->label->marked || parent->last->opcode == SpvOpUnreachable)
            continue;
        Id label = instruction_result(parent->label);
        const uint32_t *value = id_map_get(&values, label);
        pairs[count++] = value ? *value : pruning_undefined(pruning, instruction_type(phi));
        pairs[count++] = label;
    }
    instruction_splice(module, phi, 2, phi->count, (Words){pairs, count});
}

static void rebuild_phis(Pruning *pruning, const Flow *flow) {
    enum { PHI_PARENTS_MAX = 256 }; // keeps the work linear
    for (size_t index = 0; index < flow->block_count; index++) {
        const Block *block = &flow->blocks[index];
        for (Instruction *phi = block->label; phi != block->last; phi = phi->next)
            if (phi->opcode == SpvOpPhi && !phi->marked &&
                block->predecessor_count <= PHI_PARENTS_MAX)
                rebuild_phi(pruning, block, phi);
    }
}

IdMap dead_blocks_find(Module *module) {
    IdMap dead = module_id_map(module);
    FOR_EACH_INSTRUCTION (function, module) {
        Flow flow = function->opcode == SpvOpFunction ? flow_analyse(module, function) : (Flow){0};
        for (size_t index = 0; index < flow.block_count; index++)
            if (!flow.blocks[index].reachable)
                id_map_put(&dead, instruction_result(flow.blocks[index].label),
                           flow.blocks[index].label);
    }
    return dead;
}

// From the end, since a block mostly stands before its successors.
static void count_as_reachable(const Flow *flow, const IdMap *spared) {
    for (size_t index = flow->block_count; index-- > 0;) {
        Block *block = &flow->blocks[index];
        bool stays = block->last->opcode != SpvOpUnreachable &&
                     id_map_get(spared, instruction_result(block->label));
        for (size_t next = 0; next < block->successor_count; next++)
            stays &= block->successors[next]->reachable;
        block->reachable |= stays;
    }
}

void step_drop_dead_blocks(Pruning *pruning, Instruction *function, const IdMap *spared) {
    Module *module = pruning->module;
    Flow flow = flow_analyse(module, function);
    if (spared)
        count_as_reachable(&flow, spared);
    Block *end = flow.block_count ? flow.blocks + flow.block_count : NULL;
    for (Block *block = flow.blocks; block != end; block++)
        for (Instruction *dead = block->label; !block->reachable && dead != block->last->next;
             dead = dead->next)
            pruning_remove(dead);
    for (Block *block = flow.blocks; block != end; block++) {
        if (!block->reachable || !block->merge)
            continue;
        keep_as_stub(module, flow_block(&flow, instruction_operand(block->merge, 0)),
                     SpvOpUnreachable, NO_WORDS);
        if (block->merge->opcode == SpvOpLoopMerge)
            keep_as_stub(module, flow_block(&flow, instruction_operand(block->merge, 1)),
                         SpvOpBranch, WORDS(instruction_result(block->label)));
    }
    rebuild_phis(pruning, &flow);
}

void step_repair_phis(Pruning *pruning, Instruction *function) {
    Flow flow = flow_analyse(pruning->module, function);
    rebuild_phis(pruning, &flow);
}

void step_join_blocks(Pruning *pruning, Instruction *branch) {
    Instruction *label = branch->next;
    pruning_remove(branch);
    pruning_replace(pruning, label, instruction_result(enclosing_label(branch)));
    for (Instruction *phi = label->next; instruction_is(phi, SpvOpPhi); phi = phi->next)
        pruning_replace(pruning, phi, instruction_operand(phi, 2));
}

void step_straighten(Pruning *pruning, Instruction *function) {
    Module *module = pruning->module;
    Instruction *entry = function_entry(function);
    Instruction *end = function_end(function);
    if (!entry || entry == end)
        return;
    Instruction *last_return = NULL;
    for (Instruction *inner = entry->next; inner != end; inner = inner->next) {
        if (inner->opcode == SpvOpReturn || inner->opcode == SpvOpReturnValue)
            last_return = inner;
        if (inner->opcode == SpvOpPhi)
            pruning_replace(pruning, inner, pruning_undefined(pruning, instruction_type(inner)));
        else if (inner->opcode == SpvOpLabel || instruction_is_merge(inner) ||
                 opcode_ends_block(inner->opcode))
            pruning_remove(inner);
    }
    module_insert(module, end,
                  last_return ? instruction_copy(module, last_return)
                              : instruction_create(module, SpvOpUnreachable, NO_WORDS));
}
