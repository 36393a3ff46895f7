// The mutations that draw on the whole grammar.
#include "mutators/spirv/generator/complaint.h"
#include "mutators/spirv/generator/context.h"
#include "mutators/spirv/generator/knowledge.h"
#include "mutators/spirv/generator/vary.h"
#include "mutators/spirv/mutation.h"

enum { TOPIC_TRIES = 64 };

static const Topic *pick_fresh_topic(Builder *builder) {
    Flavour flavour = builder->mix->flavour;
    const Topic *topic = knowledge_pick_topic(builder->knowledge, builder->random);
    for (size_t i = 0; i < TOPIC_TRIES && flavour != FLAVOUR_ANY &&
                       !context_flavour_allows(topic, flavour == FLAVOUR_KERNEL);
         i++)
        topic = knowledge_pick_topic(builder->knowledge, builder->random);
    return topic;
}

static const Topic *pick_suitable_topic(Builder *builder,
                                        bool (*filter)(const Builder *, const Topic *)) {
    for (size_t i = 0; i < TOPIC_TRIES; i++) {
        const Topic *topic = knowledge_pick_topic(builder->knowledge, builder->random);
        if ((!filter || filter(builder, topic)) && context_suits(builder, topic))
            return topic;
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

// The instructions that a small module was made for.
static bool is_payload(const Module *module, const Instruction *instruction) {
    Section section = opcode_section(instruction->opcode);
    return is_changeable(module, instruction) && instruction->opcode != SpvOpFunction &&
           (section == SECTION_FUNCTION || section == SECTION_ANNOTATION ||
            instruction->opcode == SpvOpExtInst || instruction->opcode == SpvOpVariable);
}

static Instruction *pick_changeable(Builder *builder) {
    Instruction *payload =
        random_percent(builder->random, 60) ? builder_pick(builder, is_payload) : NULL;
    return payload ? payload : builder_pick(builder, is_changeable);
}

static bool drop_requirement(Builder *builder) {
    Instruction *instruction = builder_pick(builder, is_requirement);
    if (instruction)
        module_remove(builder->module, instruction);
    return instruction != NULL;
}

static bool change_context(Builder *builder) {
    switch (random_below(builder->random, 8)) {
    case 0:
    case 1:
        return context_change_environment(builder);
    case 2:
        return context_change_version(builder);
    case 3:
    case 4:
        return context_move_storage(builder, generate_enumerant(builder, KIND_StorageClass));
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

static bool misplace(Builder *builder, Instruction *instruction) {
    Instruction *before = builder_pick(builder, NULL);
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

static bool break_once(Builder *builder, Instruction *instruction) {
    unsigned way = random_below(builder->random, 100);
    builder->cursor = NULL;
    if (way < 10 && vary_operand_count(builder, instruction))
        return true;
    if (way < 62)
        return vary_operand(builder, instruction);
    if (way < 76)
        return change_operand(builder);
    if (way < 83)
        return drop_requirement(builder);
    if (way < 93)
        return change_context(builder);
    if (way < 96)
        return vary_opcode(builder, instruction);
    return way < 98 ? repeat(builder, instruction) : misplace(builder, instruction);
}

static bool add_topic(Builder *builder, const Topic *topic, bool broken) {
    Random *random = builder->random;
    Attempt attempt = {0};
    // Most rules bind few variables, and a few bind many.
    bool by_binding = broken && random_percent(random, topic->is_enumerant ? 50 : 25);
    if (by_binding)
        attempt.wrong_binding = 1 + random_below(random, 1 + random_below(random, 10));
    knowledge_begin_trial(builder, topic, &attempt);
    builder->knowledge->trial.broken = broken;
    Instruction *instruction = generate_topic(builder, topic, &attempt);
    if (!instruction)
        return false;
    if (broken && (!by_binding || attempt.wrong_binding))
        break_once(builder, instruction);
    return true;
}

static bool generate_module(Builder *builder, bool broken) {
    const Topic *topic = pick_fresh_topic(builder);
    context_start_module(builder, topic);
    return add_topic(builder, topic, broken);
}

static bool generate_whole(Builder *builder) {
    return generate_module(builder, false);
}

static bool generate_broken(Builder *builder) {
    return generate_module(builder, true);
}

static bool insert_any(Builder *builder) {
    const Topic *topic = pick_suitable_topic(builder, NULL);
    return topic && add_topic(builder, topic, random_one_in(builder->random, 2));
}

static bool is_dependable(const Builder *builder, const Topic *topic) {
    return topic->rule && !topic->rule->loose && !topic->is_enumerant && !topic->rule->last &&
           (topic->set ? !topic->rule->global
                       : opcode_section(topic->entry->value) == SECTION_FUNCTION) &&
           knowledge_trusts(builder, topic);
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
    const Topic *topic = pick_suitable_topic(builder, is_dependable);
    if (!topic)
        return false;
    Attempt attempt = {.careful = true};
    knowledge_begin_trial(builder, topic, &attempt);
    builder->knowledge->trial.careful = !builder->complaint[0];
    const Instruction *made = generate_topic(builder, topic, &attempt);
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
    {{"insert-typed", "Insert a well-typed instruction and use its result", 30, true, false},
     insert_typed},
    {{"generate", "Start a tiny module around anything in the grammar", 60, false, false},
     generate_whole},
    {{"generate-broken", "Start such a module and break it in one way", 300, false, false},
     generate_broken},
    {{"insert-any", "Insert anything in the grammar, whole or broken", 30, false, false},
     insert_any},
    {{"insert-spec-operation", "Insert an operation on specialization constants", 4, false, false},
     insert_spec_operation},
    {{"near-miss-operand",
      "Change one operand in one respect, preferring what the validator blamed", 120, false, false},
     change_operand},
    {{"operand-count", "Add or drop an optional or repeated operand", 12, false, false},
     change_operand_count},
    {{"sibling-opcode", "Swap an opcode for one with the same operands", 12, false, false},
     change_opcode},
    {{"drop-requirement", "Drop a capability, extension, execution mode or decoration", 10, false,
      false},
     drop_requirement},
    {{"change-context", "Change the environment, version, stage or a storage class", 25, false,
      false},
     change_context},
    {{"repair", "Supply something that the validator's message names", 15, false, false},
     complaint_repair},
};

const MutationGroup generator_mutations = MUTATION_GROUP(mutations);
