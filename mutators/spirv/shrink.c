// Each reduction has sites: the instructions that it can work on. It is tried on all of them at
// once, then on halves, quarters and so on. All reductions get their coarse tries before any gets
// fine ones, so that a large module becomes small in a few candidates.
#include "mutators/spirv/shrink.h"

#include "base/hash.h"
#include "base/memory.h"
#include "mutators/spirv/reduction/renumbering.h"
#include "mutators/spirv/reduction/steps.h"
#include "spirv/layout.h"

#include <stdint.h>

enum { QUICK_CANDIDATES = 36, QUICK_PARTS = 16, FIRST_PARTS = 4, REMEMBERED_CANDIDATES = 512 };

typedef struct {
    Buffer *input;
    ShrinkTest test;
    void *context;
    size_t candidates_left;
    bool closes_gaps; // between the ids of each candidate
    Module module;
    Buffer candidate;
    uint64_t refused[REMEMBERED_CANDIDATES]; // hashes, so that nothing is tested twice in a row
} Shrinker;

typedef struct {
    bool (*is_site)(const Instruction *instruction);
    void (*step)(Pruning *pruning, Instruction *site);
    PruneReach reach;
    bool changes_flow;
    bool spares_dead_blocks; // those from before the step, since a fault may need one
    bool one_at_a_time;      // its step is too slow, or too entangled, for many sites at once
} Reduction;

static bool is_any(const Instruction *instruction) {
    return instruction != NULL;
}

static bool is_capability(const Instruction *instruction) {
    return instruction->opcode == SpvOpCapability;
}

static bool is_function(const Instruction *instruction) {
    return instruction->opcode == SpvOpFunction;
}

static bool is_parameter(const Instruction *instruction) {
    return instruction->opcode == SpvOpFunctionParameter;
}

static bool is_call(const Instruction *instruction) {
    return instruction->opcode == SpvOpFunctionCall;
}

static bool is_phi_of_several(const Instruction *instruction) {
    enum { OPERANDS_WITH_TWO_PAIRS = 6 };
    return instruction->opcode == SpvOpPhi && instruction->count >= OPERANDS_WITH_TWO_PAIRS;
}

static bool is_branch(const Instruction *instruction) {
    return instruction->opcode == SpvOpBranch || instruction->opcode == SpvOpBranchConditional ||
           instruction->opcode == SpvOpSwitch;
}

static bool falls_through(const Instruction *instruction) {
    return instruction->opcode == SpvOpBranch && instruction_is(instruction->next, SpvOpLabel) &&
           instruction_operand(instruction, 0) == instruction_result(instruction->next);
}

static bool is_debug(const Instruction *instruction) {
    Section section = opcode_section(instruction->opcode);
    return section == SECTION_NAME || section == SECTION_PROCESSED ||
           (section == SECTION_SOURCE && instruction->opcode != SpvOpString);
}

// Not part of the frame that functions and blocks need.
static bool is_removable(const Instruction *instruction) {
    switch (instruction->opcode) {
    case SpvOpFunctionParameter:
    case SpvOpFunctionEnd:
    case SpvOpLabel:
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge:
        return false;
    default:
        return !opcode_ends_block(instruction->opcode);
    }
}

// What a module does, as opposed to what it declares in order to do it.
static bool is_statement(const Instruction *instruction) {
    return is_removable(instruction) && !is_function(instruction) &&
           (opcode_section(instruction->opcode) == SECTION_FUNCTION ||
            instruction->opcode == SpvOpExtInst);
}

static bool is_value(const Instruction *instruction) {
    return instruction_type(instruction) && is_removable(instruction) && !is_function(instruction);
}

static bool is_value_or_type(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return is_value(instruction) || (info && info->is_type && info->has_result);
}

static void step_remove(Pruning *pruning, Instruction *site) {
    (void)pruning;
    pruning_remove(site);
}

static const Reduction remove_debug = {is_debug, step_remove, .reach = PRUNE_ALONE};
static const Reduction remove_statements = {is_statement, step_remove,
                                            .reach = PRUNE_WITH_DEAD_CODE};
static const Reduction straighten = {is_function, step_straighten, .reach = PRUNE_WITH_DEAD_CODE};

static const Reduction reductions[] = {
    {is_function, step_remove, .reach = PRUNE_WITH_DEAD_CODE},
    {is_function, step_straighten, .reach = PRUNE_WITH_USERS},
    {is_statement, step_remove, .reach = PRUNE_WITH_USERS},
    {is_removable, step_remove, .reach = PRUNE_WITH_USERS},
    {is_branch, step_skip_construct, .reach = PRUNE_WITH_USERS, .changes_flow = true},
    {is_branch, step_take_first_branch, .reach = PRUNE_WITH_USERS, .changes_flow = true},
    {is_branch, step_take_last_branch, .reach = PRUNE_WITH_USERS, .changes_flow = true},
    {is_branch, step_skip_construct, .reach = PRUNE_WITH_USERS, .changes_flow = true,
     .spares_dead_blocks = true},
    {is_branch, step_take_first_branch, .reach = PRUNE_WITH_USERS, .changes_flow = true,
     .spares_dead_blocks = true},
    {is_branch, step_take_last_branch, .reach = PRUNE_WITH_USERS, .changes_flow = true,
     .spares_dead_blocks = true},
    {falls_through, step_join_blocks, .reach = PRUNE_WITH_USERS},
    {is_value_or_type, step_bypass, .reach = PRUNE_WITH_USERS},
    {is_phi_of_several, step_take_last_value, .reach = PRUNE_WITH_USERS},
    {is_value_or_type, step_reuse_global, .reach = PRUNE_WITH_USERS, .one_at_a_time = true},
    {is_value, step_undefine, .reach = PRUNE_WITH_DEAD_CODE},
    {is_call, step_inline, .reach = PRUNE_WITH_USERS, .one_at_a_time = true},
    {is_parameter, step_remove_parameter, .reach = PRUNE_WITH_USERS, .one_at_a_time = true},
    {is_function, step_remove_return_value, .reach = PRUNE_WITH_USERS, .one_at_a_time = true},
    {is_capability, step_remove_capability, .reach = PRUNE_WITH_USERS, .one_at_a_time = true},
    {is_any, step_drop_optional_operands, .reach = PRUNE_ALONE},
    {is_any, step_drop_last_operand, .reach = PRUNE_ALONE},
    {is_any, step_shorten_text, .reach = PRUNE_ALONE},
    {is_any, step_remove, .reach = PRUNE_ALONE},
};

static Module *reload(Shrinker *shrinker) {
    module_parse(&shrinker->module, buffer_bytes(shrinker->input));
    return &shrinker->module;
}

static bool offer_candidate(Shrinker *shrinker) {
    Bytes candidate = buffer_bytes(&shrinker->candidate);
    uint64_t hash = hash_bytes(candidate);
    uint64_t *refused = &shrinker->refused[hash % REMEMBERED_CANDIDATES];
    if (shrinker->candidates_left == 0 || *refused == hash)
        return false;
    ShrinkAnswer answer = shrinker->test(shrinker->context, candidate);
    shrinker->candidates_left = answer == SHRINK_STOP ? 0 : shrinker->candidates_left - 1;
    if (answer == SHRINK_ACCEPT)
        buffer_assign(shrinker->input, candidate);
    else
        *refused = hash;
    return answer == SHRINK_ACCEPT;
}

static bool offer_if_smaller(Shrinker *shrinker) {
    module_write(&shrinker->module, &shrinker->candidate);
    if (shrinker->candidate.size >= shrinker->input->size)
        return false;
    if (shrinker->closes_gaps)
        renumber_ids(&shrinker->candidate, IDS_BY_VALUE);
    return offer_candidate(shrinker);
}

// Returns how many sites there are in all. Those from `first` to before `end` go into `chosen`.
static size_t find_sites(const Module *module, const Reduction *reduction, size_t first, size_t end,
                         Instruction **chosen) {
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (!reduction->is_site(instruction))
            continue;
        if (count >= first && count < end)
            chosen[count - first] = instruction;
        count++;
    }
    return count;
}

static size_t count_sites(Shrinker *shrinker, const Reduction *reduction) {
    return find_sites(reload(shrinker), reduction, 0, 0, NULL);
}

static bool try_sites(Shrinker *shrinker, const Reduction *reduction, size_t first, size_t end) {
    Module *module = reload(shrinker);
    Instruction **sites = ARENA_ARRAY(&module->arena, Instruction *, end - first + 1);
    find_sites(module, reduction, first, end, sites);
    IdMap dead_blocks;
    const IdMap *spared = NULL;
    if (reduction->spares_dead_blocks) {
        dead_blocks = dead_blocks_find(module);
        if (!dead_blocks.count)
            return false;
        spared = &dead_blocks;
    }
    Pruning pruning = pruning_start(module);
    for (; *sites; sites++)
        reduction->step(&pruning, *sites);
    if (reduction->changes_flow)
        FOR_EACH_INSTRUCTION (function, module)
            if (is_function(function))
                step_drop_dead_blocks(&pruning, function, spared);
    pruning_finish(&pruning, reduction->reach);
    return offer_if_smaller(shrinker);
}

// From the end of the module, where the users of ids are.
static void try_runs(Shrinker *shrinker, const Reduction *reduction, size_t end, size_t length) {
    while (end > 0 && shrinker->candidates_left > 0) {
        size_t first = end > length ? end - length : 0;
        size_t left =
            try_sites(shrinker, reduction, first, end) ? count_sites(shrinker, reduction) : first;
        end = left < first ? left : first;
    }
}

// Splits the sites into at most `parts_max` runs.
static void reduce(Shrinker *shrinker, const Reduction *reduction, size_t parts_max) {
    size_t count = count_sites(shrinker, reduction);
    size_t length = reduction->one_at_a_time ? 1 : count;
    while (count > 0 && shrinker->candidates_left > 0 && (count - 1) / length < parts_max) {
        try_runs(shrinker, reduction, count, length);
        if (length == 1)
            break;
        count = count_sites(shrinker, reduction);
        length = ((length < count ? length : count) + 1) / 2;
    }
}

static void remove_unused_globals(Shrinker *shrinker) {
    prune_unused_globals(reload(shrinker));
    offer_if_smaller(shrinker);
}

// Finds the member with this number, counting through all structs, and offers its removal.
static bool try_member(Shrinker *shrinker, size_t number, bool *accepted) {
    FOR_EACH_INSTRUCTION (structure, reload(shrinker)) {
        if (structure->opcode != SpvOpTypeStruct || structure->count == 0)
            continue;
        if (number >= structure->count - 1U) {
            number -= structure->count - 1U;
            continue;
        }
        Pruning pruning = pruning_start(&shrinker->module);
        step_remove_member(&pruning, structure, (uint32_t)number);
        pruning_finish(&pruning, PRUNE_WITH_DEAD_CODE);
        *accepted = offer_if_smaller(shrinker);
        return true;
    }
    return false;
}

static void remove_members(Shrinker *shrinker) {
    bool accepted = false;
    for (size_t number = 0;
         shrinker->candidates_left > 0 && try_member(shrinker, number, &accepted);)
        number += !accepted;
}

// The bytes that do not parse as instructions go in runs of whole words, where they have any.
static void reduce_tail(Shrinker *shrinker, size_t parts_max) {
    size_t tail_size = reload(shrinker)->tail.size;
    size_t start = shrinker->input->size - tail_size;
    for (size_t length = tail_size; length > 0; length = length / 8 * 4) {
        if ((shrinker->input->size - start) / length > parts_max)
            break;
        for (size_t end = shrinker->input->size; end > start && shrinker->candidates_left > 0;) {
            size_t first = end - start > length ? end - length : start;
            buffer_assign(&shrinker->candidate, (Bytes){shrinker->input->data, first});
            buffer_append(&shrinker->candidate, shrinker->input->data + end,
                          shrinker->input->size - end);
            offer_candidate(shrinker);
            end = first;
        }
    }
}

// False if the fault depends on the numbers of the ids.
static bool compact_ids(Shrinker *shrinker) {
    buffer_assign(&shrinker->candidate, buffer_bytes(shrinker->input));
    renumber_ids(&shrinker->candidate, IDS_BY_APPEARANCE);
    return bytes_equal(buffer_bytes(&shrinker->candidate), buffer_bytes(shrinker->input)) ||
           offer_candidate(shrinker);
}

static void shrink_quickly(Shrinker *shrinker) {
    reduce_tail(shrinker, 1);
    reduce(shrinker, &remove_debug, 1);
    remove_unused_globals(shrinker);
    reduce(shrinker, &straighten, 1);
    reduce(shrinker, &reductions[0], FIRST_PARTS);
    reduce(shrinker, &remove_statements, QUICK_PARTS);
    remove_unused_globals(shrinker);
}

static void reduce_until_stable(Shrinker *shrinker) {
    reduce(shrinker, &remove_debug, 1);
    size_t parts = FIRST_PARTS;
    while (shrinker->candidates_left > 0) {
        size_t size = shrinker->input->size;
        bool is_finest = parts >= size / sizeof(uint32_t);
        reduce_tail(shrinker, parts);
        for (size_t index = 0; index < COUNT_OF(reductions); index++) {
            size_t size_before = shrinker->input->size;
            reduce(shrinker, &reductions[index], parts);
            if (shrinker->input->size < size_before)
                remove_unused_globals(shrinker);
        }
        if (is_finest)
            remove_members(shrinker);
        if (is_finest && shrinker->input->size == size)
            break;
        if (!is_finest && shrinker->input->size > size / 2)
            parts *= 4;
    }
}

// A fault may need ids that are out of order and have no gaps, and every removal leaves a gap.
static void shrink_thoroughly(Shrinker *shrinker) {
    reduce_until_stable(shrinker);
    if (compact_ids(shrinker))
        return;
    shrinker->closes_gaps = true;
    reduce_until_stable(shrinker);
}

void spirv_shrink(Buffer *input, ShrinkEffort effort, ShrinkTest test, void *context) {
    Shrinker shrinker = {.input = input,
                         .test = test,
                         .context = context,
                         .candidates_left = effort == SHRINK_QUICK ? QUICK_CANDIDATES : SIZE_MAX};
    if (effort == SHRINK_QUICK)
        shrink_quickly(&shrinker);
    else
        shrink_thoroughly(&shrinker);
    module_free(&shrinker.module);
    buffer_free(&shrinker.candidate);
}
