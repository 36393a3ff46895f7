#include "mutators/assembly/vocabulary.h"

#include "spirv/grammar.h"

#include <inttypes.h>

// One more than an instruction's 65,535 words can hold.
enum { OVERLONG_STRING_BYTES = 4 * 0xffff };

static void write_text(const Writer *writer, const char *text) {
    buffer_append_text(writer->output, text);
}

static void write_repeated(const Writer *writer, const char *text, size_t count) {
    for (size_t written = 0; written < count; written++)
        write_text(writer, text);
}

static const GrammarEntry *any_entry(Random *random, const GrammarTable *table) {
    return table->count ? &table->entries[random_below(random, table->count)] : NULL;
}

const Token *vocabulary_pick(const TokenizedText *text, Random *random, TokenKind kind) {
    size_t count = 0;
    for (size_t index = 0; index < text->token_count; index++)
        count += text->tokens[index].kind == kind;
    size_t skipped = random_below(random, count);
    for (size_t index = 0; index < text->token_count; index++)
        if (text->tokens[index].kind == kind && skipped-- == 0)
            return &text->tokens[index];
    return NULL;
}

static void write_integer_near_a_limit(const Writer *writer) {
    static const unsigned bits[] = {0, 3, 7, 8, 15, 16, 31, 32, 63};
    uint64_t value = UINT64_C(1) << RANDOM_ITEM(writer->random, bits);
    value += (uint64_t)random_below(writer->random, 3) - 1;
    if (random_one_in(writer->random, 3))
        buffer_printf(writer->output, "0x%" PRIx64, value);
    else
        buffer_printf(writer->output, "%" PRIu64, value);
}

// Exponents gather at the limits of the 8-, 16-, 32- and 64-bit formats.
static void write_float(const Writer *writer) {
    static const int exponents[] = {0, 4, 8, 15, 24, 38, 45, 127, 149, 308, 1023, 1074, 2147483640};
    Random *random = writer->random;
    long exponent = RANDOM_ITEM(random, exponents);
    exponent += (long)random_below(random, 12) - 2;
    exponent *= random_one_in(random, 2) ? -1 : 1;
    uint64_t fraction = random_next(random);
    fraction >>= random_below(random, 64);
    unsigned whole = random_below(random, 3);
    if (random_one_in(random, 2))
        buffer_printf(writer->output, "0x%x.%" PRIx64 "p%+ld", whole, fraction, exponent);
    else
        buffer_printf(writer->output, "%u.%" PRIu64 "e%ld", whole, fraction, exponent);
}

void vocabulary_number(const Writer *writer) {
    static const char *const odd[] = {"0.0",  ".5",  "1.",    "1e",     "0x",     "0xp1", "0x1p",
                                      "0x.8", "010", "08",    "+1",     "-1",     "inf",  "nan",
                                      "1f",   "1,5", "0X1P1", "0x1.8p", "1e+400", "0b1"};
    if (random_one_in(writer->random, 4))
        write_text(writer, "-");
    switch (random_below(writer->random, 8)) {
    case 0:
        write_text(writer, RANDOM_ITEM(writer->random, odd));
        break;
    case 1:
        write_text(writer, random_one_in(writer->random, 2) ? "0xf" : "9");
        write_repeated(writer, random_one_in(writer->random, 2) ? "9" : "0",
                       random_below(writer->random, 40));
        break;
    case 2:
    case 3:
        write_integer_near_a_limit(writer);
        break;
    case 4:
    case 5:
        write_float(writer);
        break;
    default:
        buffer_printf(writer->output, "%u", random_below(writer->random, 8));
    }
}

void vocabulary_string(const Writer *writer) {
    static const char *const pieces[] = {
        "a",  "main",     "\\\"",         "\\\\", "\\n", "\n", ";",  " ",
        "%s", "\xc3\xa9", "\xf0\x9f\x90", "\xff", "\\",  "\"", "\r", "NonSemantic."};
    Random *random = writer->random;
    write_text(writer, "\"");
    if (random_one_in(random, 200))
        write_repeated(writer, "a", OVERLONG_STRING_BYTES - random_below(random, 16));
    else if (random_one_in(random, 5))
        write_text(writer, grammar_sets[random_below(random, grammar_set_count)].import_name);
    else
        for (unsigned left = random_below(random, 6); left > 0; left--)
            write_text(writer, RANDOM_ITEM(random, pieces));
    write_text(writer, "\"");
}

void vocabulary_id(const Writer *writer) {
    static const char *const odd[] = {"%",   "%0",  "%1",   "%4294967295", "%4294967296",
                                      "%-1", "%%a", "%a.b", "%4194303",    "%0x10"};
    const Token *known = vocabulary_pick(writer->text, writer->random, TOKEN_ID);
    if (random_one_in(writer->random, 20)) {
        write_text(writer, RANDOM_ITEM(writer->random, odd));
    } else if (!known || random_one_in(writer->random, 10)) {
        buffer_printf(writer->output, "%%%u", 1 + random_below(writer->random, 200));
    } else {
        Bytes name = tokens_text(writer->text, known->span);
        buffer_append(writer->output, name.data, name.size);
    }
}

void vocabulary_raw_word(const Writer *writer) {
    write_text(writer, "!");
    if (random_one_in(writer->random, 2)) {
        vocabulary_number(writer);
        return;
    }
    uint32_t word_count = random_below(writer->random, 6);
    uint32_t opcode = any_entry(writer->random, &grammar_opcodes)->value;
    buffer_printf(writer->output, "0x%x", word_count << SpvWordCountShift | opcode);
}

void vocabulary_opcode(const Writer *writer) {
    write_text(writer, any_entry(writer->random, &grammar_opcodes)->name);
}

static bool table_has_name(const GrammarTable *table, Bytes name) {
    for (size_t index = 0; index < table->count; index++)
        if (bytes_equal(bytes_of_text(table->entries[index].name), name))
            return true;
    return false;
}

static const GrammarTable *table_at(size_t index) {
    return index < grammar_kind_count ? &grammar_kinds[index].enumerants
                                      : &grammar_sets[index - grammar_kind_count].instructions;
}

void vocabulary_name_like(const Writer *writer, Bytes name) {
    size_t table_count = grammar_kind_count + grammar_set_count;
    size_t start = random_below(writer->random, table_count);
    bool related = name.size > 0 && !random_one_in(writer->random, 8);
    for (size_t step = 0; related && step < table_count; step++) {
        const GrammarTable *table = table_at((start + step) % table_count);
        if (table_has_name(table, name)) {
            write_text(writer, any_entry(writer->random, table)->name);
            return;
        }
    }
    // These include the aliases.
    write_text(writer, grammar_names[random_below(writer->random, grammar_name_count)].name);
}

static void write_any_name(const Writer *writer) {
    vocabulary_name_like(writer, (Bytes){0});
}

void vocabulary_any_token(const Writer *writer) {
    static void (*const writers[])(const Writer *) = {vocabulary_number, vocabulary_string,
                                                      vocabulary_id,     vocabulary_raw_word,
                                                      vocabulary_opcode, write_any_name};
    RANDOM_ITEM(writer->random, writers)(writer);
}

static void write_operands(const Writer *writer, const GrammarEntry *entry);

static void write_enumerant(const Writer *writer, const KindInfo *kind) {
    const GrammarEntry *first = any_entry(writer->random, &kind->enumerants);
    const GrammarEntry *second = any_entry(writer->random, &kind->enumerants);
    if (!first)
        return;
    bool is_pair = kind->category == CATEGORY_BIT_ENUM && first->value < second->value;
    buffer_printf(writer->output, " %s", first->name);
    if (is_pair)
        buffer_printf(writer->output, "|%s", second->name);
    write_operands(writer, first);
    if (is_pair)
        write_operands(writer, second);
}

static void write_literal(const Writer *writer, OperandKind kind) {
    write_text(writer, " ");
    if (kind == KIND_LiteralString)
        vocabulary_string(writer);
    else if (kind == KIND_LiteralSpecConstantOpInteger)
        write_text(writer, any_entry(writer->random, &grammar_opcodes)->name + sizeof "Op" - 1);
    else if (random_one_in(writer->random, 4))
        vocabulary_number(writer);
    else
        buffer_printf(writer->output, "%u", random_below(writer->random, 4));
}

static void write_operand(const Writer *writer, OperandKind kind) {
    const KindInfo *info = &grammar_kinds[kind];
    if (info->category == CATEGORY_ID) {
        write_text(writer, " ");
        vocabulary_id(writer);
    } else if (info->category == CATEGORY_PAIR) {
        write_operand(writer, info->halves[0].kind);
        write_operand(writer, info->halves[1].kind);
    } else if (info->category == CATEGORY_LITERAL) {
        write_literal(writer, kind);
    } else {
        write_enumerant(writer, info);
    }
}

static void write_operands(const Writer *writer, const GrammarEntry *entry) {
    for (size_t index = 0; index < entry->operand_count; index++) {
        const OperandInfo *operand = &entry->operands[index];
        unsigned count = operand->kind != KIND_IdResult;
        if (operand->quantity != QUANTITY_ONE)
            count = random_below(writer->random, operand->quantity == QUANTITY_ANY ? 4 : 2);
        while (count-- > 0)
            write_operand(writer, operand->kind);
    }
}

// A result id that the text is unlikely to define already.
static unsigned write_result(const Writer *writer) {
    unsigned number = random_below(writer->random, 10000);
    buffer_printf(writer->output, "%%v%u = ", number);
    return number;
}

void vocabulary_instruction(const Writer *writer) {
    const GrammarEntry *opcode = any_entry(writer->random, &grammar_opcodes);
    if (opcode->has_result)
        write_result(writer);
    write_text(writer, opcode->name);
    write_operands(writer, opcode);
    write_text(writer, "\n");
}

void vocabulary_extended_instruction(const Writer *writer) {
    const ExtendedSet *set = &grammar_sets[random_below(writer->random, grammar_set_count)];
    const GrammarEntry *instruction = any_entry(writer->random, &set->instructions);
    unsigned import = write_result(writer);
    buffer_printf(writer->output, "OpExtInstImport \"%s\"\n", set->import_name);
    write_result(writer);
    write_text(writer, "OpExtInst");
    write_operand(writer, KIND_IdResultType);
    buffer_printf(writer->output, " %%v%u %s", import, instruction->name);
    write_operands(writer, instruction);
    write_text(writer, "\n");
}

// The assembler encodes these literals by the type that it has seen declared.
void vocabulary_typed_literal(const Writer *writer) {
    static const unsigned widths[] = {0, 1, 4, 6, 8, 8, 16, 16, 24, 32, 32, 48, 64, 64, 65, 128};
    Random *random = writer->random;
    unsigned type = write_result(writer);
    unsigned width = RANDOM_ITEM(random, widths);
    if (random_one_in(random, 2)) {
        buffer_printf(writer->output, "OpTypeInt %u %u", width, random_below(random, 2));
    } else {
        const GrammarEntry *info = grammar_opcode(SpvOpTypeFloat);
        const OperandInfo *encoding = &info->operands[info->operand_count - 1];
        buffer_printf(writer->output, "OpTypeFloat %u", width);
        if (encoding->quantity == QUANTITY_OPTIONAL && random_one_in(random, 2))
            write_operand(writer, encoding->kind);
    }
    write_text(writer, "\n");
    unsigned constant = write_result(writer);
    buffer_printf(writer->output, "Op%sConstant %%v%u ", random_one_in(random, 4) ? "Spec" : "",
                  type);
    vocabulary_number(writer);
    if (random_one_in(random, 4)) {
        buffer_printf(writer->output, "\nOpSwitch %%v%u %%default ", constant);
        vocabulary_number(writer);
        write_text(writer, " %case");
    }
    write_text(writer, "\n");
}
