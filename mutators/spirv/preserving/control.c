// Structured control flow that keeps dominance.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/branches.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/constructs.h"
#include "mutators/spirv/reduction/steps.h"
#include "spirv/flow.h"

enum { PARENTS_MAX = 8 };

// Sometimes with a block in between that nothing reaches.
static bool split_block(Builder *builder) {
    build_cursor(builder);
    if (!cursor_can_split(builder))
        return false;
    Id rest = module_new_id(builder->module);
    hand_over_successors(builder, rest);
    build_branch(builder, rest);
    if (random_one_in(builder->random, 2)) {
        build_label(builder, module_new_id(builder->module));
        if (random_one_in(builder->random, 2))
            build_branch(builder, rest);
        else
            build_early_exit(builder);
    }
    build_label(builder, rest);
    return true;
}

static bool add_phi(Builder *builder) {
    Module *module = builder->module;
    build_cursor(builder);
    Instruction *label = enclosing_label(builder->cursor);
    Flow flow = flow_analyse(module, enclosing_function(label));
    const Block *block = flow_block(&flow, instruction_result(label));
    Id type = build_random_type(builder, 1);
    if (!block || block->predecessor_count == 0 || block->predecessor_count > PARENTS_MAX) {
        if (!cursor_can_split(builder))
            return false;
        Id if_true = build_value(builder, type);
        Id if_false = build_value(builder, type);
        code_keep_alive(builder, build_diamond(builder, type, if_true, if_false));
        return true;
    }
    Instruction *use = builder->cursor;
    Instruction *phi =
        module_insert(module, label->next, build_detached(builder, SpvOpPhi, type, NO_WORDS));
    for (size_t index = 0; index < block->predecessor_count; index++) {
        Instruction *parent = block->predecessors[index]->label;
        if (!code_place_at_end(builder, parent))
            return false;
        Id value = build_value(builder, type);
        instruction_splice(module, phi, phi->count, 0, WORDS(value, instruction_result(parent)));
    }
    builder->cursor = use;
    code_keep_alive(builder, instruction_result(phi));
    return true;
}

static bool ends_construct_header(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction_is_merge(instruction->previous) && opcode_ends_block(instruction->opcode);
}

static bool skip_construct(Builder *builder) {
    Instruction *terminator = builder_pick(builder, ends_construct_header);
    Instruction *function = enclosing_function(terminator);
    if (!function)
        return false;
    Pruning pruning = pruning_start(builder->module);
    if (random_one_in(builder->random, 4)) {
        step_straighten(&pruning, function);
    } else {
        step_skip_construct(&pruning, terminator);
        step_drop_dead_blocks(&pruning, function, NULL);
    }
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    return true;
}

static const SpirvMutation mutations[] = {
    PRESERVING("flow-selection", 4, build_selection, "put some code into a new selection"),
    PRESERVING("flow-switch", 3, build_switch, "put some code into a case of a new switch"),
    PRESERVING("flow-loop", 4, build_loop, "put some code into a new counted loop"),
    PRESERVING("flow-split", 2, split_block, "cut a block in two, maybe around a dead block"),
    PRESERVING("flow-phi", 2, add_phi, "add a phi of any type"),
    PRESERVING("flow-remove", 2, skip_construct, "remove a construct, or all of a function's"),
};

const MutationGroup flow_mutations = MUTATION_GROUP(mutations);
