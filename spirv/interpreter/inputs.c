#include "base/memory.h"
#include "base/text.h"
#include "spirv/interpreter/prepared.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// As a 32-bit float, an integer below this in size would be a denormal or a NaN.
enum { SMALL_INTEGER_LIMIT = 1 << 23 };
enum { DECIMAL_LIMIT = 1 << 15, CONSTANT_WORDS_MAX = 13 };

static bool is_within(uint32_t word, int32_t limit) {
    return (int32_t)word > -limit && (int32_t)word < limit;
}

static uint32_t word_at(Words input, const Port *port, uint32_t offset) {
    uint64_t first = (port->kind == PORT_LOCATION ? 4ULL : 1ULL) * port->index +
                     3ULL * port->element + 5ULL * port->set;
    return input.count ? input.data[(first + offset / 4) % input.count] : 0;
}

// The byte at a port's offset, where the words are taken as they are.
static uint8_t input_byte(Words input, const Port *port) {
    return (uint8_t)(word_at(input, port, port->offset) >> port->offset % 4 * 8);
}

Number input_number(Words input, const Port *port, NumberKind kind, uint32_t size) {
    Number number = {.kind = kind, .size = size};
    if (kind == NUMBER_FLOAT) {
        // The second half of a word takes the next word.
        uint32_t word = word_at(input, port, port->offset + 2);
        number.bits = float_encode(is_within(word, SMALL_INTEGER_LIMIT) ? (int32_t)word
                                                                        : float_decode(word, 32),
                                   size * 8);
    } else if (kind == NUMBER_BOOL) {
        number.bits = word_at(input, port, port->offset) & 1;
    } else {
        Port at = *port;
        for (uint32_t i = 0; i < size; i++, at.offset++)
            number.bits |= (uint64_t)input_byte(input, &at) << 8 * i;
    }
    return number;
}

// What a module compares with or switches on is likeliest to take its rare paths.
static void gather_constants(const Interpreter *interpreter, InputWords *input) {
    const Module *module = interpreter_module(interpreter);
    input->count = 0;
    for (const Instruction *each = module->last; each; each = each->previous) {
        uint32_t word = instruction_operand(each, 2);
        bool is_new = each->opcode == SpvOpConstant && input->count < CONSTANT_WORDS_MAX;
        for (size_t i = 0; is_new && i < input->count; i++)
            is_new = input->words[i] != word;
        if (is_new)
            input->words[input->count++] = word;
    }
    if (input->count == 0)
        input->words[input->count++] = 1;
}

void input_standard(const Interpreter *interpreter, size_t index, InputWords *input) {
    // Each has an odd length, so that the members of arrays and vectors differ.
    const Words fixed[STANDARD_INPUT_COUNT - 1] = {
        WORDS(5, 2, 7, 1, 3, 4, 9, 6, 8),
        WORDS(-3U, 0, 1, -1U, 2, -8U, 0),
        WORDS(0x80000000, 0x7fffffff, -1U, 0x8000, 0x80000001, 31, 0xff),
        // 1.5, -2, 0.25, 4, -0.5, 3 and 1, for kernels and for fractions.
        WORDS(0x3fc00000, 0xc0000000, 0x3e800000, 0x40800000, 0xbf000000, 0x40400000, 0x3f800000),
        WORDS(0, 0x80000000, 1, 0x7fffffff, 0x7f80),
    };
    if (index >= COUNT_OF(fixed)) {
        gather_constants(interpreter, input);
        return;
    }
    input->count = fixed[index].count;
    memcpy(input->words, fixed[index].data, input->count * sizeof *input->words);
}

// Returns where the word ends, which is `text` itself if there is none.
static const char *parse_word(const char *text, uint32_t *word) {
    char *integer_end, *real_end;
    const char *digits = text + (*text == '-' || *text == '+');
    bool is_hex = text_starts_with(digits, "0x") || text_starts_with(digits, "0X");
    errno = 0;
    long long integer = strtoll(text, &integer_end, is_hex ? 16 : 10);
    bool fits = errno == 0 && integer >= INT32_MIN && integer <= UINT32_MAX;
    double real = strtod(text, &real_end);
    if (real_end == integer_end) {
        *word = (uint32_t)integer;
        return fits ? integer_end : text;
    }
    *word = (uint32_t)float_encode(real, 32);
    return real == 0 || isnormal((float)real) ? real_end : text;
}

bool input_parse(const char *text, InputWords *input, Error *error) {
    input->count = 0;
    for (const char *at = text;; at++) {
        at += strspn(at, " \t");
        if (input->count == INPUT_WORDS_MAX)
            return fail(error, "it has more than %d words", INPUT_WORDS_MAX);
        const char *end = parse_word(at, &input->words[input->count++]);
        const char *next = end + strspn(end, " \t");
        if (end == at || (*next && *next != ','))
            return fail(error, "'%.*s' is not a 32-bit word, such as 7, -1, 0x80000000 or 1.5",
                        (int)strcspn(at, ","), at);
        if (!*next)
            return true;
        at = next;
    }
}

void input_describe(Words input, Buffer *text) {
    for (size_t i = 0; i < input.count; i++) {
        buffer_append_text(text, i ? "," : "");
        if (is_within(input.data[i], DECIMAL_LIMIT))
            buffer_printf(text, "%" PRId32, (int32_t)input.data[i]);
        else
            buffer_printf(text, "0x%" PRIx32, input.data[i]);
    }
}
