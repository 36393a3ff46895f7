// Faults in the order of instructions, in the header, and in the words themselves.
#include "mutators/spirv/breaking/sweep.h"
#include "mutators/spirv/editing.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/mismatches.h"
#include "mutators/spirv/parts/wild.h"

static bool move_instruction(Builder *builder) {
    Instruction *moved = builder_pick(builder, NULL);
    if (!moved)
        return false;
    Instruction *before = builder_pick(builder, NULL);
    if (random_one_in(builder->random, 2))
        before = random_one_in(builder->random, 4) ? NULL : moved->previous;
    if (before == moved || before == moved->next)
        return false;
    instructions_move(builder->module, moved, moved, before);
    return true;
}

// The copy has its own result, and nothing uses it: only its place can be wrong.
static bool copy_instruction(Builder *builder) {
    Instruction *original = builder_pick(builder, NULL);
    if (!original)
        return false;
    Instruction *copy = instruction_copy(builder->module, original);
    if (instruction_result(copy))
        instruction_set(copy, instruction_info(copy)->has_type, module_new_id(builder->module));
    module_insert(builder->module,
                  random_one_in(builder->random, 3) ? original->next : builder_pick(builder, NULL),
                  copy);
    return true;
}

static bool swap_sections(Builder *builder) {
    Module *module = builder->module;
    Instruction *member = builder_pick(builder, NULL);
    Section section = member ? opcode_section(member->opcode) : SECTION_CAPABILITY;
    if (section == SECTION_CAPABILITY)
        return false;
    Instruction *first = section_end(module, section - 1);
    Instruction *end = section_end(module, section);
    if (!first || !first->previous || first == end)
        return false;
    Section earlier = opcode_section(first->previous->opcode);
    Instruction *before = earlier ? section_end(module, earlier - 1) : module->first;
    instructions_move(module, first, end ? end->previous : module->last, before);
    return true;
}

static bool drop_instruction(Builder *builder) {
    Instruction *dropped = builder_pick(builder, NULL);
    if (dropped)
        module_remove(builder->module, dropped);
    return dropped != NULL;
}

static bool change_header(Builder *builder) {
    Module *module = builder->module;
    Random *random = builder->random;
    switch (random_below(random, 8)) {
    case 0:
        module->magic ^= 1U << random_below(random, 32);
        break;
    case 1:
        module->version ^= 1U << random_below(random, 32);
        break;
    case 2:
        module_set_minor_version(module,
                                 (module_minor_version(module) + 1 + random_below(random, 7)) % 8);
        break;
    case 3: // a registered tool in the high half, its version in the low half
        module->generator = random_below(random, 48) << 16;
        module->generator |= random_below(random, 20);
        break;
    case 4:
        module->schema = mismatched_word(random, module->schema);
        break;
    case 5:
        module->swapped = !module->swapped;
        break;
    default:
        module->bound = mismatched_word(random, module->bound);
    }
    return true;
}

static bool misstate_word_count(Builder *builder) {
    Instruction *instruction = builder_pick(builder, NULL);
    if (!instruction)
        return false;
    const int errors[] = {-1, 1, -2, 2, -1 - instruction->count, -instruction->count, INT16_MAX};
    instruction->word_count_error = (int16_t)RANDOM_ITEM(builder->random, errors);
    return instruction->word_count_error != 0;
}

// The word count stays true, so the next instruction is read as it should be.
static bool change_operand_count(Builder *builder) {
    Random *random = builder->random;
    Instruction *instruction = builder_pick(builder, NULL);
    if (!instruction)
        return false;
    uint32_t last = instruction_operand(instruction, instruction->count - 1U);
    if (instruction->count == 0 || random_one_in(random, 3))
        instruction_append(builder->module, instruction,
                           random_one_in(random, 2) ? last : mismatched_word(random, last));
    else if (random_one_in(random, 2))
        instruction->count--;
    else
        instruction->count = (uint16_t)random_below(random, instruction->count);
    return true;
}

static bool change_opcode(Builder *builder) {
    Instruction *instruction = builder_pick(builder, NULL);
    if (!instruction)
        return false;
    Random *random = builder->random;
    uint32_t opcode = grammar_opcodes.entries[random_below(random, grammar_opcodes.count)].value;
    if (!random_one_in(random, 3))
        opcode = instruction->opcode + random_below(random, 7) - 3;
    if ((uint16_t)opcode == instruction->opcode)
        return false;
    instruction->opcode = (uint16_t)opcode;
    build_support(builder, grammar_opcode(opcode));
    return true;
}

static bool change_word(Builder *builder) {
    Instruction *instruction = builder_pick(builder, NULL);
    if (!instruction || instruction->count == 0)
        return false;
    uint32_t *word = &instruction->operands[random_below(builder->random, instruction->count)];
    *word = random_one_in(builder->random, 2) ? mismatched_word(builder->random, *word)
                                              : *word ^ 1U << random_below(builder->random, 32);
    return true;
}

static bool put_wild_word(Builder *builder) {
    return make_operand_wild(builder, builder->module->first, NULL);
}

static Instruction *build_any_extended(Builder *builder) {
    Random *random = builder->random;
    const ExtendedSet *set = &grammar_sets[random_below(random, grammar_set_count)];
    Id type = build_void_type(builder);
    Id import = build_import(builder, set->import_name);
    Words operands = WORDS(import, 0, build_uint(builder, 1));
    operands.count -= random_below(random, 2);
    return random_one_in(random, 2)
               ? build_code(builder, SpvOpExtInst, type, operands)
               : module_insert(builder->module, builder_globals_end(builder),
                               build_detached(builder, SpvOpExtInst, type, operands));
}

// A parser must let any number of a non-semantic set pass, so it reaches all the code behind.
static bool put_wild_extended_number(Builder *builder) {
    Instruction *call = builder_pick_opcode(builder, SpvOpExtInst);
    if (!call || random_one_in(builder->random, 2))
        call = build_any_extended(builder);
    instruction_set(call, 3, wild_word(builder->random, instruction_operand(call, 3)));
    return true;
}

static bool has_text(const Module *module, const Instruction *instruction) {
    if (opcode_section(instruction->opcode) >= SECTION_GLOBAL)
        return false;
    FOR_EACH_OPERAND (operand, module, instruction)
        if (operand.kind == KIND_LiteralString)
            return true;
    return false;
}

static bool change_text(Builder *builder) {
    static const uint32_t endings[] = {0x41414141, 0x00ffc3ff, 0x41004100, 0x000a5c22, 0x00007325};
    Instruction *instruction = builder_pick(builder, has_text);
    FOR_EACH_OPERAND (text, builder->module, instruction) {
        if (text.kind != KIND_LiteralString)
            continue;
        size_t kept = random_below(builder->random, text.words);
        uint32_t ending =
            random_one_in(builder->random, 4) ? 0 : RANDOM_ITEM(builder->random, endings);
        instruction_splice(builder->module, instruction, text.index + kept, text.words - kept,
                           WORDS(ending));
        return true;
    }
    return false;
}

// Between instructions, inside one, or inside a word.
static bool truncate_module(Builder *builder) {
    Module *module = builder->module;
    Instruction *last = builder_pick(builder, NULL);
    if (!last)
        return false;
    while (last->next)
        module_remove(module, last->next);
    module->tail = (Bytes){(const uint8_t *)"\1\0\1", random_one_in(builder->random, 4) ? 3 : 0};
    if (last->count > 0 && random_one_in(builder->random, 2)) {
        last->count--;
        last->word_count_error = 1;
    }
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("order-move", 3, move_instruction, "move an instruction anywhere"),
    BREAKING("order-copy", 4, copy_instruction, "copy an instruction to anywhere"),
    BREAKING("order-sections", 1, swap_sections, "put a section ahead of the one before it"),
    BREAKING("order-drop", 2, drop_instruction, "remove an instruction and leave its users"),
    BREAKING("header-field", 1, change_header,
             "change the magic, version, generator, bound, schema or byte order"),
    BREAKING("word-count", 1, misstate_word_count, "misstate an instruction's word count"),
    BREAKING("word-operands", 4, change_operand_count, "cut an instruction short, or add a word"),
    BREAKING("word-sweep", 2, sweep_apply,
             "damage each form of instruction that the tool reads, in each way in turn"),
    BREAKING("word-opcode", 3, change_opcode, "use a neighbouring or random opcode"),
    BREAKING("word-value", 3, change_word, "change any operand word"),
    BREAKING("word-wild", 14, put_wild_word,
             "put a value far out of range into an operand of any kind, or into its constant"),
    BREAKING("word-extended", 8, put_wild_extended_number,
             "call an extended instruction of any set by a number far out of range"),
    BREAKING("word-text", 1, change_text, "cut a string, or leave it unterminated or not UTF-8"),
    BREAKING("word-truncate", 1, truncate_module, "cut the module short"),
};

const MutationGroup encoding_mutations = MUTATION_GROUP(mutations);
