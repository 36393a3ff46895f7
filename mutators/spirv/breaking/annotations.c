// Wrong decorations, interfaces and entry points.
#include "mutators/spirv/generator/generate.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/mismatches.h"

static bool is_decoration(const Module *module, const Instruction *instruction) {
    (void)module;
    return (instruction->opcode == SpvOpDecorate && instruction->count >= 2) ||
           (instruction->opcode == SpvOpMemberDecorate && instruction->count >= 3);
}

static size_t kind_index(const Instruction *decoration) {
    return decoration->opcode == SpvOpMemberDecorate ? 2 : 1;
}

static bool has_parameter(const Module *module, const Instruction *instruction) {
    return is_decoration(module, instruction) && instruction->count > kind_index(instruction) + 1;
}

static Instruction *insert_copy(Builder *builder, Instruction *original) {
    return module_insert(builder->module, original->next,
                         instruction_copy(builder->module, original));
}

// Near its old value, or equal to that of a like decoration: offsets overlap, locations collide.
static bool change_decoration_value(Builder *builder) {
    Instruction *decoration = builder_pick(builder, has_parameter);
    if (!decoration)
        return false;
    size_t at = kind_index(decoration);
    uint32_t old_value = decoration->operands[at + 1];
    uint32_t value = mismatched_word(builder->random, old_value);
    size_t count = 2;
    FOR_EACH_INSTRUCTION (other, builder->module)
        if (has_parameter(builder->module, other) &&
            other->operands[kind_index(other)] == decoration->operands[at] &&
            other->operands[kind_index(other) + 1] != old_value && count < 6 &&
            random_one_in(builder->random, ++count))
            value = other->operands[kind_index(other) + 1];
    decoration->operands[at + 1] = value;
    build_support_for(builder, decoration);
    return true;
}

// The same again, or its neighbour in the enumeration, which is often its opposite.
static bool add_conflicting_decoration(Builder *builder) {
    Instruction *original = builder_pick(builder, is_decoration);
    if (!original)
        return false;
    Instruction *copy = insert_copy(builder, original);
    size_t at = kind_index(copy);
    const GrammarEntry *neighbour = grammar_enumerant(
        KIND_Decoration, copy->operands[at] + random_below(builder->random, 3) - 1);
    if (neighbour && neighbour->value != copy->operands[at] && neighbour->operand_count <= 1) {
        uint32_t words[] = {neighbour->value, random_below(builder->random, 4)};
        instruction_splice(builder->module, copy, at, SIZE_MAX,
                           (Words){words, 1U + neighbour->operand_count});
        build_support_for(builder, copy);
    }
    return true;
}

static bool is_decoratable(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpVariable || instruction->opcode == SpvOpFunctionParameter ||
           id_is_type(module, instruction_result(instruction));
}

static bool move_decoration(Builder *builder) {
    Module *module = builder->module;
    Instruction *decoration = builder_pick(builder, is_decoration);
    if (!decoration)
        return false;
    if (random_one_in(builder->random, 2))
        decoration = insert_copy(builder, decoration);
    size_t at = kind_index(decoration);
    const Instruction *target =
        builder_pick(builder, random_one_in(builder->random, 4) ? NULL : is_decoratable);
    Id id = instruction_result(target);
    bool to_member =
        random_percent(builder->random, instruction_is(target, SpvOpTypeStruct) ? 70 : 5);
    uint32_t member = random_below(builder->random, type_member_count(module, id) + 1ULL);
    instruction_splice(module, decoration, 0, at, to_member ? WORDS(id, member) : WORDS(id));
    decoration->opcode = to_member ? SpvOpMemberDecorate : SpvOpDecorate;
    return id != 0;
}

static bool change_interface_list(Builder *builder) {
    Instruction *entry = builder_pick_opcode(builder, SpvOpEntryPoint);
    size_t listed = 0;
    size_t count = 0;
    FOR_EACH_USE (use, builder->module, entry)
        if (use.index > 1 && random_one_in(builder->random, ++count))
            listed = use.index;
    if (!entry)
        return false;
    unsigned choice = random_below(builder->random, count ? 5 : 2);
    Id variable = instruction_result(builder_pick_opcode(builder, SpvOpVariable));
    if (choice >= 3)
        instruction_splice(builder->module, entry, listed, 1, NO_WORDS);
    else
        instruction_append(builder->module, entry,
                           choice == 2               ? entry->operands[listed]
                           : choice == 1 && variable ? variable
                                                     : mismatched_id(builder));
    return true;
}

// Runs the same code in a second stage, or twice in one.
static bool repeat_entry_point(Builder *builder) {
    Instruction *entry = builder_pick_opcode(builder, SpvOpEntryPoint);
    if (!entry)
        return false;
    Instruction *copy = insert_copy(builder, entry);
    if (!random_one_in(builder->random, 4))
        instruction_set(copy, 0, generate_enumerant(builder, KIND_ExecutionModel));
    build_support_for(builder, copy);
    if (random_one_in(builder->random, 4))
        instruction_set(copy, 1, instruction_result(builder_pick_opcode(builder, SpvOpFunction)));
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("decoration-value", 5, change_decoration_value,
             "misalign an offset or stride, or let locations collide"),
    BREAKING("decoration-conflict", 3, add_conflicting_decoration,
             "repeat a decoration, or add its opposite"),
    BREAKING("decoration-target", 5, move_decoration, "put a decoration on another id or member"),
    BREAKING("interface-list", 2, change_interface_list,
             "drop, repeat or add an id in an entry point's interface"),
    BREAKING("interface-stage", 3, repeat_entry_point, "use an entry point for a second stage"),
};

const MutationGroup annotation_mutations = MUTATION_GROUP(mutations);
