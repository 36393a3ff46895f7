#include "base/memory.h"
#include "base/random.h"
#include "spirv/flow.h"
#include "spirv/opcode_set.h"
#include "spirv/operands.h"
#include "spirv/types.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <sanitizer/allocator_interface.h>

#define HEADER(bound) SpvMagicNumber, 0x10300, 7, (bound), 0
#define HEAD(word_count, opcode) ((uint32_t)(word_count) << 16 | (opcode))
#define BYTES_OF(array) ((Bytes){(const uint8_t *)(array), sizeof(array)})

enum { UNKNOWN_OPCODE = 0xfff0 };

static Module module;
static Buffer written;

static void release(void) {
    module_free(&module);
    buffer_free(&written);
}

TestSuite(module, .fini = release, .timeout = 120);

static void expect_round_trip(Bytes bytes) {
    module_parse(&module, bytes);
    module_write(&module, &written);
    if (!bytes_equal(bytes, buffer_bytes(&written)))
        cr_assert_fail("%zu bytes came back changed, as %zu", bytes.size, written.size);
}

// Asks the model everything that it can tell about each instruction.
static void question_everything(void) {
    FOR_EACH_INSTRUCTION (instruction, &module) {
        FOR_EACH_OPERAND (operand, &module, instruction)
            if (operand.words == 0 || operand.index + operand.words > instruction->count)
                cr_assert_fail("an operand of opcode %u is out of bounds", instruction->opcode);
        Id id = instruction_result(instruction);
        uint64_t number;
        constant_integer(&module, id, &number);
        type_is_plain_data(&module, id);
        type_member(&module, id, type_member_count(&module, id));
        if (instruction->opcode == SpvOpFunction)
            flow_analyse(&module, instruction);
    }
}

static bool has_unknown_opcode(void) {
    FOR_EACH_INSTRUCTION (instruction, &module)
        if (!instruction_info(instruction))
            return true;
    return false;
}

// A literal that is mistaken for an id seldom has a definition.
static bool defines_every_id(void) {
    FOR_EACH_INSTRUCTION (instruction, &module)
        FOR_EACH_USE (use, &module, instruction)
            if (!module_definition(&module, instruction->operands[use.index]))
                return false;
    return true;
}

Test(module, the_seeds_are_understood_and_written_back_word_for_word) {
    TextList seeds = shipped_seeds("spirv");
    for (size_t i = 0; i < seeds.count; i++) {
        Buffer seed = load_input(seeds.items[i]);
        expect_round_trip(buffer_bytes(&seed));
        cr_assert_eq(module.tail.size, 0, "%s", seeds.items[i]);
        cr_assert(has_unknown_opcode() || defines_every_id(), "%s", seeds.items[i]);
        buffer_free(&seed);
    }
    text_list_free(&seeds);
}

Test(module, an_unknown_opcode_is_an_instruction_like_any_other) {
    const uint32_t words[] = {HEADER(9), HEAD(3, UNKNOWN_OPCODE), 5, 6, HEAD(2, SpvOpTypeBool), 1};
    expect_round_trip(BYTES_OF(words));
    cr_assert_eq(module.instruction_count, 2);
    cr_assert_null(instruction_info(module.first));
    cr_assert_eq(instruction_operand(module.first, 1), 6);
    cr_assert_eq(module_definition(&module, 1), module.last);

    OpcodeSet opcodes = {0};
    cr_assert(opcode_set_add(&opcodes, BYTES_OF(words)));
    cr_assert_eq(opcodes.count, 1);
    cr_assert_not(opcode_set_add(&opcodes, BYTES_OF(words)));
}

Test(module, the_other_byte_order_is_read_and_kept) {
    uint32_t words[] = {HEADER(2), HEAD(4, SpvOpTypeInt), 1, 16, 1};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = __builtin_bswap32(words[i]);
    expect_round_trip(BYTES_OF(words));
    cr_assert_eq(type_shape(&module, 1).width, 16);
}

Test(module, a_bad_word_count_starts_the_tail) {
    const uint32_t counts[] = {0, 4, 0xffff};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const uint32_t words[] = {HEADER(2), HEAD(1, SpvOpNop), HEAD(counts[i], SpvOpName), 1, 0};
        expect_round_trip(BYTES_OF(words));
        cr_assert_eq(module.instruction_count, 1);
        cr_assert_eq(module.tail.size, 12);
    }
}

Test(module, every_prefix_of_a_module_comes_back) {
    TextList seeds = shipped_seeds("spirv");
    Buffer seed = load_input(seeds.items[0]);
    for (size_t size = 0; size <= seed.size; size++)
        expect_round_trip((Bytes){seed.data, size});
    buffer_free(&seed);
    text_list_free(&seeds);
}

// Real opcodes with few and small operands, so that ids meet and form cycles.
static void append_nonsense(Buffer *bytes, Random *random) {
    size_t limit = random_one_in(random, 4) ? grammar_opcodes.count : 64;
    uint32_t opcode = random_one_in(random, 3)
                          ? SpvOpPhi + random_below(random, 10)
                          : grammar_opcodes.entries[random_below(random, limit)].value;
    uint32_t count = 1 + random_below(random, 7);
    buffer_append(bytes, &(uint32_t){HEAD(count, opcode)}, 4);
    while (--count) {
        uint32_t word =
            random_one_in(random, 8) ? (uint32_t)random_next(random) : random_below(random, 12);
        buffer_append(bytes, &word, 4);
    }
}

Test(module, arbitrary_bytes_parse_answer_questions_and_come_back) {
    const uint32_t header[] = {HEADER(12)};
    Random random = {1};
    Buffer bytes = {0};
    for (unsigned round = 0; round < 5000; round++) {
        buffer_assign(&bytes, BYTES_OF(header));
        for (size_t count = random_below(&random, 60); count; count--)
            append_nonsense(&bytes, &random);
        for (size_t count = random_below(&random, 3); count; count--)
            bytes.data[random_below(&random, bytes.size)] = (uint8_t)random_next(&random);
        expect_round_trip((Bytes){bytes.data, bytes.size - random_below(&random, 2)});
        question_everything();
    }
    buffer_free(&bytes);
}

static size_t memory_to_parse(Bytes bytes) {
    module_free(&module);
    size_t before = __sanitizer_get_current_allocated_bytes();
    module_parse(&module, bytes);
    return __sanitizer_get_current_allocated_bytes() - before;
}

Test(module, a_huge_bound_and_huge_ids_cost_nothing) {
    const uint32_t small[] = {HEADER(2), HEAD(2, SpvOpTypeBool), 1};
    const uint32_t huge[] = {HEADER(UINT32_MAX), HEAD(2, SpvOpTypeBool), UINT32_MAX - 1};
    size_t small_cost = memory_to_parse(BYTES_OF(small));
    cr_assert_eq(memory_to_parse(BYTES_OF(huge)), small_cost);
    cr_assert(id_is_type(&module, UINT32_MAX - 1));
    cr_assert_eq(module_new_id(&module), 1);
    cr_assert_eq(module.bound, UINT32_MAX);
}

// The ids differ only in their high bits, which would defeat a naive hash table.
static Buffer many_types(uint32_t count) {
    const uint32_t header[] = {HEADER(UINT32_MAX)};
    Buffer bytes = {0};
    buffer_assign(&bytes, BYTES_OF(header));
    for (uint32_t i = 1; i <= count; i++) {
        const uint32_t type[] = {HEAD(3, SpvOpTypeStruct), i << 12, (i - 1) << 12};
        buffer_append(&bytes, type, sizeof type);
    }
    return bytes;
}

// Anything quadratic would take hours at the larger size, and meet the suite's time-out.
Test(module, time_and_memory_are_linear_in_size) {
    for (uint32_t count = 1 << 14; count <= 1 << 18; count <<= 4) {
        Buffer bytes = many_types(count);
        cr_assert_leq(memory_to_parse(buffer_bytes(&bytes)), 16 * bytes.size);
        expect_round_trip(buffer_bytes(&bytes));
        question_everything();
        cr_assert_eq(module_replace_uses(&module, 1 << 12, 1), 1);
        buffer_free(&bytes);
    }
}

Test(module, edits_keep_the_list_and_the_definitions_in_step) {
    module_clear(&module, 3);
    Id id = module_new_id(&module);
    Instruction *type = instruction_create(&module, SpvOpTypeInt, WORDS(id, 32, 0));
    module_insert(&module, NULL, type);
    Instruction *name =
        module_insert(&module, type, instruction_create(&module, SpvOpName, WORDS(id)));
    instruction_append_text(&module, name, "word");
    cr_assert_str_eq(instruction_text(name, 1), "word");
    cr_assert_eq(name->count, 3);
    cr_assert_eq(module.first, name);
    cr_assert_eq(module_definition(&module, id), type);

    module_remove(&module, type);
    module_remove(&module, type);
    cr_assert_eq(module.instruction_count, 1);
    cr_assert_null(module_definition(&module, id));
    instruction_splice(&module, name, 2, 100, NO_WORDS);
    cr_assert_str_eq(instruction_text(name, 1), "", "a string without its end");
}
