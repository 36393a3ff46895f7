// The mutations that draw on the whole grammar.
#include "mutators/spirv/generator/context.h"
#include "mutators/spirv/generator/diagnostic.h"
#include "mutators/spirv/generator/knowledge.h"
#include "mutators/spirv/generator/vary.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/constructs.h"
#include "mutators/spirv/parts/wild.h"

enum { PRODUCTION_TRIES = 64 };

static const Production *pick_fresh_production(Builder *builder, bool to_break) {
    Flavour flavour = builder->mix->flavour;
    const Production *production =
        to_break ? knowledge_pick_production_to_break(builder->knowledge, builder->random)
                 : knowledge_pick_production(builder->knowledge, builder->random);
    for (size_t i = 0; i < PRODUCTION_TRIES && flavour != FLAVOUR_ANY &&
                       !context_flavour_allows(production, flavour == FLAVOUR_KERNEL);
         i++)
        production = knowledge_pick_production(builder->knowledge, builder->random);
    return production;
}

static const Production *
pick_suitable_production(Builder *builder, bool (*filter)(const Builder *, const Production *)) {
    for (size_t i = 0; i < PRODUCTION_TRIES; i++) {
        const Production *production =
            knowledge_pick_production(builder->knowledge, builder->random);
        if ((!filter || filter(builder, production)) && context_suits(builder, production))
            return production;
    }
    return NULL;
}

static bool is_requirement(const Module *module, const Instruction *instruction) {
    (void)module;
    Section section = opcode_section(instruction->opcode);
    return section <= SECTION_EXTENSION || section == SECTION_EXECUTION_MODE ||
           section == SECTION_ANNOTATION;
}

static bool is_changeable(const Module *module, const Instruction *instruction) {
    (void)module;
    const GrammarEntry *info = instruction_info(instruction);
    return info && instruction->count > info->has_result &&
           instruction->opcode != SpvOpCapability && instruction->opcode != SpvOpName &&
           instruction->opcode != SpvOpMemberName;
}

static Instruction *pick_changeable(Builder *builder) {
    return random_percent(builder->random, builder->focus ? 40 : 80)
               ? knowledge_pick_seldom_changed(builder, is_changeable)
               : builder_pick(builder, is_changeable);
}

static bool drop_requirement(Builder *builder) {
    Instruction *instruction = builder_pick(builder, is_requirement);
    if (instruction)
        module_remove(builder->module, instruction);
    return instruction != NULL;
}

// An instruction that any of several capabilities allows often needs a certain one for its
// operands.
static bool swap_capability(Builder *builder, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    if (!info || info->capability_count < 2)
        return false;
    FOR_EACH_INSTRUCTION (declaration, builder->module)
        for (size_t i = 0; declaration->opcode == SpvOpCapability && i < info->capability_count;
             i++)
            if (instruction_operand(declaration, 0) == info->capabilities[i]) {
                module_remove(builder->module, declaration);
                break;
            }
    build_capability(builder,
                     info->capabilities[random_below(builder->random, info->capability_count)]);
    return true;
}

static bool change_context(Builder *builder) {
    Instruction *memory_model = module_find(builder->module, SpvOpMemoryModel);
    switch (random_below(builder->random, 9)) {
    case 0:
    case 1:
        return context_change_environment(builder);
    case 2:
        return context_change_version(builder);
    case 3:
    case 4:
        return context_change_storage(builder);
    case 5:
        return memory_model && vary_operand(builder, memory_model);
    default:
        return context_set_model(builder, generate_enumerant(builder, KIND_ExecutionModel));
    }
}

static bool change_operand(Builder *builder) {
    Instruction *instruction = pick_changeable(builder);
    return instruction && vary_operand(builder, instruction);
}

static bool change_operand_count(Builder *builder) {
    Instruction *instruction = pick_changeable(builder);
    return instruction && vary_operand_count(builder, instruction);
}

static bool change_opcode(Builder *builder) {
    Instruction *instruction = pick_changeable(builder);
    return instruction && vary_opcode(builder, instruction);
}

static bool has_result(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction_result(instruction) != 0;
}

static bool add_decoration(Builder *builder) {
    Id target = instruction_result(knowledge_pick_seldom_changed(builder, has_result));
    return generate_decoration(builder, target, generate_enumerant(builder, KIND_Decoration));
}

static bool misplace(Builder *builder, Instruction *instruction) {
    Instruction *before = builder_pick(builder, NULL);
    if (instruction->next && random_one_in(builder->random, 2)) {
        before = instruction->next->next;
        while (before && random_one_in(builder->random, 2))
            before = before->next;
    }
    if (before == instruction)
        return false;
    module_remove(builder->module, instruction);
    module_insert(builder->module, random_one_in(builder->random, 8) ? NULL : before, instruction);
    return true;
}

static bool repeat(Builder *builder, Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    Instruction *copy = instruction_copy(builder->module, instruction);
    if (info && info->has_result)
        instruction_set(copy, info->has_type, module_new_id(builder->module));
    module_insert(builder->module, instruction->next, copy);
    return random_one_in(builder->random, 2) || vary_operand(builder, copy);
}

// It then lies in another block than its operands.
static bool put_under_condition(Builder *builder, Instruction *instruction) {
    const Instruction *label = enclosing_label(instruction);
    builder->cursor = instruction;
    return label && label != instruction && build_selection(builder);
}

// Such as the import of its set, whose name says which version of the set is meant.
static bool change_definition(Builder *builder, const Instruction *instruction) {
    Instruction *picked = NULL;
    size_t count = 0;
    FOR_EACH_USE (use, builder->module, instruction)
        if (random_one_in(builder->random, ++count))
            picked = module_definition(builder->module, instruction->operands[use.index]);
    return picked && vary_operand(builder, picked);
}

static bool break_once(Builder *builder, Instruction *instruction) {
    unsigned way = random_below(builder->random, 100);
    builder->cursor = NULL;
    if (way < 10 && vary_operand_count(builder, instruction))
        return true;
    if (way < 56)
        return vary_operand(builder, instruction);
    if (way < 58)
        return make_operand_wild(builder, instruction, instruction->next);
    if (way < 62)
        return change_definition(builder, instruction);
    if (way < 72)
        return change_operand(builder);
    if (way < 74 && swap_capability(builder, instruction))
        return true;
    if (way < 80)
        return drop_requirement(builder);
    if (way < 90)
        return change_context(builder);
    if (way < 93)
        return vary_opcode(builder, instruction);
    if (way < 96)
        return repeat(builder, instruction);
    return (way < 98 && put_under_condition(builder, instruction)) ||
           misplace(builder, instruction);
}

static bool add_production(Builder *builder, const Production *production, bool broken) {
    Random *random = builder->random;
    Attempt attempt = {0};
    // Most rules have few variables and types, and a few have many.
    unsigned position = 1 + random_below(random, 1 + random_below(random, 10));
    if (broken && random_percent(random, production->is_enumerant ? 45 : 25))
        attempt.wrong_binding = position;
    else if (broken && random_percent(random, 20))
        attempt.wrong_type = position;
    bool planned = attempt.wrong_binding || attempt.wrong_type;
    knowledge_begin_trial(builder, production, &attempt);
    builder->knowledge->trial.broken = broken;
    Instruction *instruction = generate_production(builder, production, &attempt);
    if (!instruction)
        return false;
    if (!broken || (planned && !attempt.wrong_binding && !attempt.wrong_type))
        return true;
    // Most rules for an enumerant say where it may be used.
    if (!(production->is_enumerant && random_one_in(random, 5) && change_context(builder)))
        break_once(builder, instruction);
    return true;
}

static bool generate_module(Builder *builder, bool broken) {
    const Production *production = pick_fresh_production(builder, broken);
    context_start_module(builder, production);
    return add_production(builder, production, broken);
}

static bool generate_whole(Builder *builder) {
    return generate_module(builder, false);
}

static bool generate_broken(Builder *builder) {
    return generate_module(builder, true);
}

static bool insert_any(Builder *builder) {
    const Production *production = pick_suitable_production(builder, NULL);
    return production && add_production(builder, production, random_one_in(builder->random, 2));
}

static bool is_dependable(const Builder *builder, const Production *production) {
    return production->rule && !production->rule->loose && !production->is_enumerant &&
           !production->rule->last &&
           (production->set ? !production->rule->global
                            : opcode_section(production->entry->value) == SECTION_FUNCTION) &&
           knowledge_trusts(builder, production);
}

// Lets a later instruction of the block read the result, so that it is not dead code.
static void put_to_use(Builder *builder, const Instruction *made) {
    const Module *module = builder->module;
    Id type = instruction_type(made);
    if (!type_is_plain_data(module, type))
        return;
    for (Instruction *user = made->next; user && user->opcode != SpvOpLabel; user = user->next) {
        FOR_EACH_USE (use, module, user) {
            Id old = user->operands[use.index];
            if (value_type(module, old) == type && !id_is_constant(module, old) &&
                random_one_in(builder->random, 2)) {
                user->operands[use.index] = instruction_result(made);
                return;
            }
        }
    }
    uint32_t storage =
        builder_is_kernel(builder) ? SpvStorageClassCrossWorkgroup : SpvStorageClassPrivate;
    if (type_shape(module, type).width && random_one_in(builder->random, 2))
        build_code(builder, SpvOpStore, 0,
                   WORDS(build_value(builder, build_pointer_type(builder, storage, type)),
                         instruction_result(made)));
}

static bool insert_typed(Builder *builder) {
    const Production *production = pick_suitable_production(builder, is_dependable);
    if (!production)
        return false;
    Attempt attempt = {.careful = true};
    knowledge_begin_trial(builder, production, &attempt);
    builder->knowledge->trial.careful = !builder->diagnostic[0];
    const Instruction *made = generate_production(builder, production, &attempt);
    if (!made || attempt.unsupported)
        return false;
    put_to_use(builder, made);
    return true;
}

static bool insert_spec_operation(Builder *builder) {
    // The specification allows conversions, arithmetic, logic, composites and access chains.
    uint32_t opcode =
        SpvOpAccessChain + random_below(builder->random, SpvOpNot + 1 - SpvOpAccessChain);
    Instruction *made =
        grammar_opcode(opcode) ? generate_spec_operation(builder, grammar_opcode(opcode)) : NULL;
    return made && (random_one_in(builder->random, 2) || vary_operand(builder, made));
}

static const SpirvMutation mutations[] = {
    PRESERVING("insert-typed", 30, insert_typed,
               "Insert a well-typed instruction and use its result"),
    BREAKING("generate", 60, generate_whole, "Start a tiny module around anything in the grammar"),
    BREAKING("generate-broken", 300, generate_broken,
             "Start such a module and break it in one way"),
    BREAKING("insert-any", 30, insert_any, "Insert anything in the grammar, whole or broken"),
    BREAKING("insert-spec-operation", 4, insert_spec_operation,
             "Insert an operation on specialization constants"),
    BREAKING("decorate-any", 20, add_decoration, "Put any decoration on any id"),
    BREAKING("near-miss-operand", 120, change_operand,
             "Change one operand in one respect, preferring what the validator blamed"),
    BREAKING("operand-count", 12, change_operand_count,
             "Add or drop an optional or repeated operand"),
    BREAKING("sibling-opcode", 12, change_opcode, "Swap an opcode for one with the same operands"),
    BREAKING("drop-requirement", 10, drop_requirement,
             "Drop a capability, extension, execution mode or decoration"),
    BREAKING("change-context", 25, change_context,
             "Change the environment, version, memory model, stage or a storage class"),
    BREAKING("repair", 15, diagnostic_repair,
             "Supply something that the validator's message names"),
};

const MutationGroup generator_mutations = MUTATION_GROUP(mutations);
