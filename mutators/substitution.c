#include "mutators/substitution.h"

#include "base/text.h"
#include "spirv/operands.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Bytes old;
    Bytes new;
    size_t alignment;
} Replacement;

static bool replace_one(Bytes input, Replacement replacement, Random *random, Buffer *output) {
    Bytes old = replacement.old;
    size_t count = 0, start = 0;
    for (size_t at = 0; old.size && at + old.size <= input.size; at += replacement.alignment)
        if (input.data[at] == old.data[0] && bytes_equal((Bytes){input.data + at, old.size}, old) &&
            random_one_in(random, ++count))
            start = at;
    if (!count)
        return false;
    buffer_assign(output, (Bytes){input.data, start});
    buffer_append(output, replacement.new.data, replacement.new.size);
    buffer_append(output, input.data + start + old.size, input.size - start - old.size);
    return true;
}

// A string of another length changes its instruction's word count too.
static bool replace_in_literal(Bytes input, Replacement replacement, Random *random,
                               Buffer *output) {
    Module module = {0};
    module_parse(&module, input);
    Instruction *owner = NULL;
    Operand chosen = {0};
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, &module) {
        FOR_EACH_OPERAND (operand, &module, instruction) {
            const char *text = instruction_text(instruction, operand.index);
            if (operand.kind == KIND_LiteralString &&
                memmem(text, strlen(text), replacement.old.data, replacement.old.size) &&
                random_one_in(random, ++count)) {
                owner = instruction;
                chosen = operand;
            }
        }
    }
    bool replaced = owner && replace_one(bytes_of_text(instruction_text(owner, chosen.index)),
                                         replacement, random, output);
    if (replaced) {
        instruction_splice(&module, owner, chosen.index, chosen.words,
                           module_text_words(&module, buffer_text(output)));
        module_write(&module, output);
    }
    module_free(&module);
    return replaced;
}

static int64_t sign_extended(uint64_t bits, size_t size) {
    unsigned unused = 64 - 8 * (unsigned)size;
    return (int64_t)(bits << unused) >> unused;
}

static int64_t number_of(const ComparedValue *value) {
    uint64_t bits = 0;
    memcpy(&bits, value->bytes, value->size);
    return sign_extended(bits, value->size);
}

static bool fits(int64_t number, size_t size) {
    return sign_extended((uint64_t)number, size) == number || (uint64_t)number >> 8 * size == 0;
}

// The tool may have widened a word, or an opcode, before comparing it.
static bool replace_binary_number(Bytes input, int64_t old, int64_t new, size_t size,
                                  Random *random, Buffer *output) {
    bool replaced = false;
    for (; size > 0 && fits(old, size) && fits(new, size); size /= 2) {
        Replacement replacement = {{(const uint8_t *)&old, size},
                                   {(const uint8_t *)&new, size},
                                   size < sizeof(uint32_t) ? size : sizeof(uint32_t)};
        replaced |= replace_one(input, replacement, random, output);
        if (replaced && !random_one_in(random, 4))
            break;
    }
    return replaced;
}

static bool replace_number(const Substitution *substitution, Language language, Bytes input,
                           Random *random, Buffer *output) {
    // Nothing says whether the comparison asked for equal, less or greater.
    static const int64_t steps[] = {0, 0, 0, 1, -1};
    size_t size = substitution->seen.size;
    int64_t old = number_of(&substitution->seen);
    int64_t new = sign_extended(
        (uint64_t)number_of(&substitution->wanted) + (uint64_t)RANDOM_ITEM(random, steps), size);
    if (language == LANGUAGE_SPIRV)
        return replace_binary_number(input, old, new, size, random, output);
    char old_text[24], new_text[24];
    TEXT_FORMAT(old_text, "%" PRId64, old);
    TEXT_FORMAT(new_text, "%" PRId64, new);
    return replace_one(input, (Replacement){bytes_of_text(old_text), bytes_of_text(new_text), 1},
                       random, output);
}

bool substitution_apply(const Substitution *substitution, Language language, Bytes input,
                        Random *random, Buffer *output) {
    const ComparedValue *seen = &substitution->seen, *wanted = &substitution->wanted;
    if (!seen->size)
        return false;
    if (substitution->is_number)
        return replace_number(substitution, language, input, random, output);
    Replacement replacement = {{seen->bytes, seen->size}, {wanted->bytes, wanted->size}, 1};
    return language == LANGUAGE_SPIRV && seen->size != wanted->size
               ? replace_in_literal(input, replacement, random, output)
               : replace_one(input, replacement, random, output);
}
