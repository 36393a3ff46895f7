#include "mutators/boundary_value.h"

#include "spirv/operands.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The number that is to change, and two others from the input, of which a bound may be made.
typedef struct {
    uint32_t old;
    uint32_t others[2];
    BoundaryHints hints;
} Bounds;

static uint32_t draw_value(const Bounds *bounds, Random *random) {
    static const uint32_t steps[] = {0, 0, 1, UINT32_MAX};
    static const uint32_t ends[] = {0, 0x7fffffff, 0x80000000, 0xffff, 0xff, 32, 64};
    uint32_t step = RANDOM_ITEM(random, steps);
    if (bounds->hints.constant && random_one_in(random, 4))
        return bounds->hints.constant + step;
    const uint32_t values[] = {bounds->old + 1,
                               bounds->old - 1,
                               bounds->others[0],
                               bounds->others[0] + step,
                               bounds->others[0] + bounds->others[1] + step,
                               random_below(random, 9),
                               RANDOM_ITEM(random, ends) + step};
    return RANDOM_ITEM(random, values);
}

// `count` numbers have been offered, this one included.
static void offer_other(Bounds *bounds, uint32_t value, size_t count, Random *random) {
    for (size_t i = 0; i < 2; i++)
        if (random_one_in(random, count))
            bounds->others[i] = value;
}

// Widths and decorations are many, and most changes of them only make the module invalid.
static unsigned weight_of(const Instruction *instruction) {
    switch (instruction->opcode) {
    case SpvOpSource:
    case SpvOpLine:
        return 0;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpDecorate:
    case SpvOpExecutionMode:
        return 1;
    default:
        return 4;
    }
}

static unsigned preference_for(const Bounds *bounds, const Instruction *instruction) {
    enum { PREFERENCE_MAX = 50 };
    return 1 + (unsigned)(PREFERENCE_MAX *
                          telling_opcodes_score(bounds->hints.opcodes, instruction->opcode));
}

// A constant is as telling as the best of its users.
static KeyMap preferences_of_operands(const Module *module, const Bounds *bounds) {
    KeyMap preferences = {0};
    FOR_EACH_INSTRUCTION (instruction, module) {
        unsigned preference = preference_for(bounds, instruction);
        FOR_EACH_USE (operand, module, instruction) {
            uint64_t *best = key_map_at(&preferences, instruction->operands[operand.index]);
            *best = preference > *best ? preference : *best;
        }
    }
    return preferences;
}

static bool change_literal(Module *module, Bounds bounds, Random *random) {
    uint32_t *chosen = NULL;
    size_t total = 0, others = 0;
    KeyMap of_operands = preferences_of_operands(module, &bounds);
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (instruction->opcode == SpvOpTypeStruct)
            offer_other(&bounds, instruction->count - 1U, ++others, random);
        const uint64_t *as_operand =
            instruction->opcode == SpvOpConstant
                ? key_map_find(&of_operands, instruction_result(instruction))
                : NULL;
        size_t weight = weight_of(instruction) *
                        (as_operand ? *as_operand : preference_for(&bounds, instruction));
        FOR_EACH_OPERAND (operand, module, instruction) {
            if (!weight || (operand.kind != KIND_LiteralInteger &&
                            operand.kind != KIND_LiteralContextDependentNumber))
                continue;
            uint32_t *word = &instruction->operands[operand.index];
            offer_other(&bounds, *word, ++others, random);
            chosen = random_below(random, total += weight) < weight ? word : chosen;
        }
    }
    key_map_free(&of_operands);
    if (chosen) {
        bounds.old = *chosen;
        *chosen = draw_value(&bounds, random);
    }
    return chosen != NULL;
}

// Equal operands are the boundary of a comparison in the module itself.
static bool equate_operands(Module *module, const Bounds *bounds, Random *random) {
    enum { BINARY_COUNT = 4 };
    uint32_t *chosen = NULL;
    size_t total = 0;
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (instruction->count != BINARY_COUNT || !instruction_type(instruction))
            continue;
        uint32_t *pair = instruction->operands + 2;
        Id type = instruction_type(module_definition(module, pair[0]));
        unsigned weight = preference_for(bounds, instruction);
        if (type && pair[0] != pair[1] &&
            type == instruction_type(module_definition(module, pair[1])) &&
            random_below(random, total += weight) < weight)
            chosen = pair;
    }
    unsigned side = random_below(random, 2);
    if (chosen)
        chosen[side] = chosen[!side];
    return chosen != NULL;
}

static bool change_module(Bytes input, Bounds bounds, Random *random, Buffer *output) {
    Module module = {0};
    module_parse(&module, input);
    bool is_changed = (random_one_in(random, 3) && equate_operands(&module, &bounds, random)) ||
                      change_literal(&module, bounds, random);
    module_write(&module, output);
    module_free(&module);
    return is_changed;
}

// A number follows a blank or a bracket, and so is no part of a name or a type.
static bool change_text(Bytes input, Bounds bounds, Random *random, Buffer *output) {
    size_t start = 0, end = 0, count = 0;
    for (size_t at = 1; at < input.size; at++) {
        uint8_t before = input.data[at - 1];
        if (!isdigit(input.data[at]) || !before || !strchr(" ([<", before))
            continue;
        size_t first = at;
        uint32_t value = 0;
        for (; at < input.size && isdigit(input.data[at]); at++)
            value = value * 10 + (uint32_t)(input.data[at] - '0');
        offer_other(&bounds, value, ++count, random);
        if (random_one_in(random, count)) {
            bounds.old = value;
            start = first;
            end = at;
        }
    }
    buffer_assign(output, (Bytes){input.data, start});
    buffer_printf(output, "%" PRId32, (int32_t)draw_value(&bounds, random));
    buffer_append(output, input.data + end, input.size - end);
    return count > 0;
}

bool boundary_value_apply(Language language, Bytes input, BoundaryHints hints, Random *random,
                          Buffer *output) {
    Bounds bounds = {.hints = hints};
    return input.size && (language == LANGUAGE_SPIRV ? change_module(input, bounds, random, output)
                                                     : change_text(input, bounds, random, output));
}
