#include "mutators/spirv/reduction/pruning.h"

#include "mutators/spirv/editing.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

enum { FIRST_INTERFACE_OPERAND = 2 };

typedef enum {
    USE_NEEDS,     // the user cannot do without the id
    USE_DESCRIBES, // the user is a name or a decoration of the id
    USE_LISTS,     // the id is one of a list, from which it can be dropped
} UseKind;

typedef struct Link Link;
struct Link {
    Instruction *instruction;
    Link *next;
};

typedef struct {
    Link *dependents; // they go when the id goes
    size_t needed_by;
} Usage;

typedef struct {
    Module *module;
    IdMap usages;
    Link *pending;
} Cascade;

static UseKind use_kind(const Operand *use) {
    switch (use->instruction->opcode) {
    case SpvOpEntryPoint:
        return use->index >= FIRST_INTERFACE_OPERAND ? USE_LISTS : USE_NEEDS;
    case SpvOpGroupDecorate:
        return use->index > 0 ? USE_LISTS : USE_NEEDS;
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpTypeForwardPointer:
        return use->index == 0 ? USE_DESCRIBES : USE_NEEDS;
    default:
        return USE_NEEDS;
    }
}

// Removing these would break the control flow graph.
static bool is_repaired_in_place(const Operand *use) {
    uint32_t opcode = use->instruction->opcode;
    return opcode_ends_block(opcode) || (opcode == SpvOpPhi && use->index > 0);
}

static Id used_id(const Operand *use) {
    return use->instruction->operands[use->index];
}

static bool is_removed(const Module *module, Id id) {
    const Instruction *definition = module_definition(module, id);
    return definition && definition->marked;
}

Pruning pruning_start(Module *module) {
    Pruning pruning = {module, module_id_map(module), module_id_map(module), NULL};
    FOR_EACH_INSTRUCTION (instruction, module) {
        instruction->marked = false;
        if (!pruning.first_function && instruction->opcode == SpvOpFunction)
            pruning.first_function = instruction;
        if (!pruning.first_function && instruction->opcode == SpvOpUndef)
            id_map_put(&pruning.undefined, instruction_type(instruction), instruction);
    }
    return pruning;
}

void pruning_remove(Instruction *instruction) {
    instruction->marked = true;
}

void pruning_replace(Pruning *pruning, Instruction *instruction, Id replacement) {
    Instruction *definition = id_map_get(&pruning->replacements, replacement);
    if (!definition)
        definition = module_definition(pruning->module, replacement);
    id_map_put(&pruning->replacements, instruction_result(instruction), definition);
    pruning_remove(instruction);
}

Id pruning_undefined(Pruning *pruning, Id type) {
    Module *module = pruning->module;
    Instruction *value = id_map_get(&pruning->undefined, type);
    if (!value || value->marked) {
        value = instruction_create(module, SpvOpUndef, WORDS(type, module_new_id(module)));
        module_insert(module, pruning->first_function, value);
        id_map_put(&pruning->undefined, type, value);
    }
    return instruction_result(value);
}

static void push(Module *module, Link **list, Instruction *instruction) {
    Link *link = ARENA_ARRAY(&module->arena, Link, 1);
    *link = (Link){instruction, *list};
    *list = link;
}

static Usage *usage_of(Cascade *cascade, Id id) {
    Usage *usage = id_map_get(&cascade->usages, id);
    if (!usage) {
        usage = ARENA_ARRAY(&cascade->module->arena, Usage, 1);
        id_map_put(&cascade->usages, id, usage);
    }
    return usage;
}

// Applies the replacements on the way.
static Cascade find_usages(Pruning *pruning) {
    Module *module = pruning->module;
    Cascade cascade = {module, module_id_map(module), NULL};
    id_map_reserve(&cascade.usages, module->definitions.count);
    FOR_EACH_INSTRUCTION (instruction, module) {
        FOR_EACH_USE (use, module, instruction) {
            UseKind kind = use_kind(&use);
            const Instruction *replacement = id_map_get(&pruning->replacements, used_id(&use));
            if (replacement && kind == USE_NEEDS && !instruction->marked)
                instruction->operands[use.index] = instruction_result(replacement);
            Usage *usage = usage_of(&cascade, used_id(&use));
            usage->needed_by += kind == USE_NEEDS;
            if (kind != USE_LISTS && !is_repaired_in_place(&use))
                push(module, &usage->dependents, instruction);
        }
        if (instruction->marked)
            push(module, &cascade.pending, instruction);
    }
    return cascade;
}

static void mark_removed(Cascade *cascade, Instruction *instruction) {
    if (instruction->marked)
        return;
    instruction->marked = true;
    push(cascade->module, &cascade->pending, instruction);
}

static void release_operands(Cascade *cascade, const Instruction *instruction) {
    FOR_EACH_USE (use, cascade->module, instruction) {
        if (use_kind(&use) != USE_NEEDS || --usage_of(cascade, used_id(&use))->needed_by > 0)
            continue;
        Instruction *definition = module_definition(cascade->module, used_id(&use));
        if (definition && definition->opcode != SpvOpLabel &&
            definition->opcode != SpvOpFunctionParameter)
            mark_removed(cascade, definition);
    }
}

static void spread(Cascade *cascade, PruneReach reach) {
    while (cascade->pending) {
        Instruction *instruction = cascade->pending->instruction;
        cascade->pending = cascade->pending->next;
        if (instruction->opcode == SpvOpFunction) {
            Instruction *end = function_end(instruction)->next;
            for (Instruction *inner = instruction; inner != end; inner = inner->next)
                mark_removed(cascade, inner);
        }
        Id result = instruction_result(instruction);
        if (module_definition(cascade->module, result) == instruction)
            for (Link *link = usage_of(cascade, result)->dependents; link; link = link->next)
                mark_removed(cascade, link->instruction);
        if (reach == PRUNE_WITH_DEAD_CODE)
            release_operands(cascade, instruction);
    }
}

static void drop_removed_from_list(Module *module, Instruction *list) {
    uint32_t *kept = ARENA_ARRAY(&module->arena, uint32_t, list->count);
    size_t kept_count = 0;
    size_t start = list->count;
    FOR_EACH_USE (use, module, list) {
        if (use_kind(&use) != USE_LISTS)
            continue;
        start = use.index < start ? use.index : start;
        if (!is_removed(module, used_id(&use)))
            kept[kept_count++] = used_id(&use);
    }
    instruction_splice(module, list, start, list->count, (Words){kept, kept_count});
}

static void repair_control_flow(Pruning *pruning, Instruction *instruction) {
    Module *module = pruning->module;
    bool is_lost = false;
    FOR_EACH_USE (use, module, instruction) {
        if (!is_removed(module, used_id(&use)))
            continue;
        Id type = value_type(module, used_id(&use));
        if (type && !is_removed(module, type))
            instruction->operands[use.index] = pruning_undefined(pruning, type);
        else
            is_lost = true;
    }
    if (!is_lost || instruction->opcode == SpvOpPhi)
        return;
    instruction->opcode = SpvOpUnreachable;
    instruction->count = 0;
    if (instruction_is_merge(instruction->previous))
        pruning_remove(instruction->previous);
}

static void repair_remaining(Pruning *pruning) {
    FOR_EACH_INSTRUCTION (instruction, pruning->module) {
        if (instruction->marked)
            continue;
        if (instruction->opcode == SpvOpEntryPoint || instruction->opcode == SpvOpGroupDecorate)
            drop_removed_from_list(pruning->module, instruction);
        else if (instruction->opcode == SpvOpPhi || opcode_ends_block(instruction->opcode))
            repair_control_flow(pruning, instruction);
    }
}

static void remove_marked(Module *module) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (instruction->marked)
            module_remove(module, instruction);
}

void pruning_finish(Pruning *pruning, PruneReach reach) {
    if (reach != PRUNE_ALONE) {
        Cascade cascade = find_usages(pruning);
        spread(&cascade, reach);
        repair_remaining(pruning);
    }
    remove_marked(pruning->module);
}

void prune_unused_globals(Module *module) {
    Pruning pruning = pruning_start(module);
    Cascade cascade = find_usages(&pruning);
    for (Instruction *global = module->first; global != pruning.first_function;
         global = global->next) {
        Id result = instruction_result(global);
        if (result && usage_of(&cascade, result)->needed_by == 0)
            mark_removed(&cascade, global);
    }
    spread(&cascade, PRUNE_WITH_DEAD_CODE);
    repair_remaining(&pruning);
    remove_marked(module);
}
