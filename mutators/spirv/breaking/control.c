// Broken control flow.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/constructs.h"
#include "mutators/spirv/parts/mismatches.h"
#include "mutators/spirv/reduction/steps.h"
#include "spirv/flow.h"

typedef struct {
    Flow flow;
    Block *block;
    Instruction *function;
} Place;

// Most rules of structured control flow are about two constructs that meet.
static void supply_constructs(Builder *builder) {
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, builder->module)
        count += instruction_is_merge(instruction);
    for (size_t wanted = 1 + random_below(builder->random, 3); count < wanted; count++)
        build_random_construct(builder);
}

static bool pick_place(Builder *builder, InstructionFilter filter, Place *place) {
    supply_constructs(builder);
    Instruction *label = enclosing_label(builder_pick(builder, filter));
    place->function = enclosing_function(label);
    place->flow = flow_analyse(builder->module, place->function);
    place->block = flow_block(&place->flow, instruction_result(label));
    return place->block && place->block->last != place->block->label;
}

static Id any_label(Builder *builder, const Place *place) {
    if (random_one_in(builder->random, 30))
        return instruction_result(builder_pick_opcode(builder, SpvOpLabel));
    size_t index = 1 + random_below(builder->random, place->flow.block_count - 1);
    if (index == place->flow.block_count || random_one_in(builder->random, 30))
        index = 0; // naming the entry block is only ever one fault
    return instruction_result(place->flow.blocks[index].label);
}

static bool is_terminator(const Module *module, const Instruction *instruction) {
    (void)module;
    return opcode_ends_block(instruction->opcode);
}

static bool is_branch(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode >= SpvOpBranch && instruction->opcode <= SpvOpSwitch;
}

static bool is_merge(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction_is_merge(instruction);
}

// The validator looks at phis before it looks at the graph, so they are brought up to date.
static bool repair_phis(Builder *builder, const Place *place) {
    Pruning pruning = pruning_start(builder->module);
    step_repair_phis(&pruning, place->function);
    pruning_finish(&pruning, PRUNE_ALONE);
    return true;
}

static bool retarget(Builder *builder, const Place *place, Instruction *instruction) {
    Id *target = NULL;
    size_t count = 0;
    FOR_EACH_USE (use, builder->module, instruction)
        if (id_is(builder->module, instruction->operands[use.index], SpvOpLabel) &&
            random_one_in(builder->random, ++count))
            target = &instruction->operands[use.index];
    Id label = any_label(builder, place);
    if (!target || *target == label)
        return false;
    *target = label;
    return true;
}

static bool retarget_branch(Builder *builder) {
    Place place;
    return pick_place(builder, is_branch, &place) && retarget(builder, &place, place.block->last) &&
           repair_phis(builder, &place);
}

static bool retarget_merge(Builder *builder) {
    Place place;
    return pick_place(builder, is_merge, &place) && retarget(builder, &place, place.block->merge);
}

// Keeps the old edge, so that nothing becomes unreachable: a jump into or out of a construct.
static bool add_edge(Builder *builder) {
    Place place;
    if (!pick_place(builder, is_terminator, &place))
        return false;
    Instruction *last = place.block->last;
    Id target = any_label(builder, &place);
    if (last->opcode == SpvOpSwitch) {
        instruction_splice(builder->module, last, last->count, 0,
                           WORDS(random_below(builder->random, 8), target));
    } else if (last->opcode == SpvOpBranch) {
        Id condition = build_undef(builder, build_bool_type(builder));
        instruction_rewrite(builder->module, last, SpvOpBranchConditional,
                            WORDS(condition, instruction_operand(last, 0), target));
    } else if (opcode_ends_block(last->opcode)) {
        instruction_rewrite(builder->module, last, SpvOpBranch, WORDS(target));
    }
    return repair_phis(builder, &place);
}

// Drops a merge instruction, adds one, or turns one kind into the other.
static bool change_header(Builder *builder) {
    Place place;
    if (!pick_place(builder, random_one_in(builder->random, 2) ? is_merge : is_terminator, &place))
        return false;
    Instruction *old = place.block->merge;
    Id merge = old ? instruction_operand(old, 0) : any_label(builder, &place);
    if (old)
        module_remove(builder->module, old);
    if (old && random_one_in(builder->random, 2))
        return true;
    builder->cursor = place.block->last;
    if (old ? old->opcode == SpvOpLoopMerge : random_one_in(builder->random, 2))
        build_code(builder, SpvOpSelectionMerge, 0, WORDS(merge, 0));
    else
        build_code(builder, SpvOpLoopMerge, 0, WORDS(merge, any_label(builder, &place), 0));
    return true;
}

static bool change_terminator(Builder *builder) {
    static const uint32_t exits[] = {
        SpvOpReturn,          SpvOpUnreachable, SpvOpKill, SpvOpTerminateInvocation,
        SpvOpTerminateRayKHR, SpvOpNop};
    Place place;
    if (!pick_place(builder, is_terminator, &place) ||
        !opcode_ends_block(place.block->last->opcode))
        return false;
    uint32_t opcode = RANDOM_ITEM(builder->random, exits);
    if (opcode == place.block->last->opcode)
        return false;
    instruction_rewrite(builder->module, place.block->last, opcode, NO_WORDS);
    build_support(builder, grammar_opcode(opcode));
    return repair_phis(builder, &place);
}

static bool move_block(Builder *builder) {
    Place place;
    if (!pick_place(builder, is_terminator, &place))
        return false;
    const Block *other = &place.flow.blocks[random_below(builder->random, place.flow.block_count)];
    if (other == place.block || other == place.block + 1)
        return false;
    instructions_move(builder->module, place.block->label, place.block->last, other->label);
    return true;
}

static bool break_phi(Builder *builder) {
    Module *module = builder->module;
    if (!module_find(module, SpvOpPhi) && !random_one_in(builder->random, 4))
        build_loop(builder);
    Instruction *phi = builder_pick_opcode(builder, SpvOpPhi);
    if (!phi || phi->count < 4) {
        Id type = build_random_type(builder, 0);
        Id value = build_value(builder, type);
        Id parent = instruction_result(builder_pick_opcode(builder, SpvOpLabel));
        return build_code(builder, SpvOpPhi, type, WORDS(value, parent)) != NULL;
    }
    size_t pair = 2 + 2 * (size_t)random_below(builder->random, (phi->count - 2U) / 2);
    switch (random_below(builder->random, 4)) {
    case 0:
        instruction_splice(module, phi, pair, 2, NO_WORDS);
        break;
    case 1:
        instruction_splice(module, phi, pair, 0, (Words){phi->operands + pair, 2});
        break;
    case 2:
        phi->operands[pair + 1] = instruction_result(builder_pick_opcode(builder, SpvOpLabel));
        break;
    default:
        phi->operands[pair] = build_null(builder, mismatched_type(builder, instruction_type(phi)));
    }
    return true;
}

// Cases that share a value, or that fall through in the wrong order.
static bool shuffle_cases(Builder *builder) {
    if (!module_find(builder->module, SpvOpSwitch))
        build_switch(builder);
    Instruction *branch = builder_pick_opcode(builder, SpvOpSwitch);
    Id selector_type = value_type(builder->module, instruction_operand(branch, 0));
    size_t case_words = type_shape(builder->module, selector_type).width > 32 ? 3 : 2;
    if (!branch || branch->count < 2 + case_words)
        return false;
    size_t cases = (branch->count - 2U) / case_words;
    uint32_t *one = &branch->operands[1 + case_words * (1 + random_below(builder->random, cases))];
    uint32_t *other = &branch->operands[1 + case_words * random_below(builder->random, cases + 1)];
    if (one == other || random_one_in(builder->random, 4)) {
        instruction_splice(builder->module, branch, branch->count, 0,
                           (Words){one + 1 - case_words, case_words});
        return true;
    }
    Id label = *one;
    *one = *other;
    *other = label;
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("branch-target", 4, retarget_branch, "send a branch to another block"),
    BREAKING("branch-edge", 4, add_edge, "add an edge to any block"),
    BREAKING("branch-exit", 2, change_terminator, "end a block with another exit, or with none"),
    BREAKING("branch-cases", 1, shuffle_cases, "repeat or swap the cases of a switch"),
    BREAKING("merge-target", 3, retarget_merge, "name another merge block or continue target"),
    BREAKING("merge-header", 2, change_header, "drop, add or swap a merge instruction"),
    BREAKING("block-order", 1, move_block, "move a block ahead of another"),
    BREAKING("phi-parents", 2, break_phi, "give a phi wrong parents or values, or a wrong place"),
};

const MutationGroup branch_mutations = MUTATION_GROUP(mutations);
