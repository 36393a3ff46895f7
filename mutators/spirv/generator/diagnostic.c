#include "mutators/spirv/generator/diagnostic.h"

#include "base/text.h"
#include "mutators/spirv/generator/context.h"
#include "mutators/spirv/generator/generate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_MAX = 96, SHAPE_LETTERS_MAX = 160 };

uint64_t diagnostic_shape(const char *diagnostic) {
    uint64_t shape = 0;
    size_t letters = 0;
    for (; *diagnostic && *diagnostic != '\n' && letters < SHAPE_LETTERS_MAX; diagnostic++) {
        if (isalpha((unsigned char)*diagnostic)) {
            shape = (shape ^ (uint8_t)*diagnostic) * 0x100000001b3U;
            letters++;
        }
    }
    return shape;
}

// The instruction that a message quotes at its end would name every operand.
static size_t prose_length(const char *diagnostic) {
    const char *quote = strstr(diagnostic, "\n  ");
    return quote ? (size_t)(quote - diagnostic) : strlen(diagnostic);
}

uint64_t diagnostic_wording(const char *diagnostic) {
    char plain[SHAPE_LETTERS_MAX] = {0};
    size_t length = 0;
    for (const char *word = diagnostic; *word && *word != '\n'; word += *word == ' ') {
        size_t size = strcspn(word, " \n");
        if (islower((unsigned char)*word) && length + size < sizeof plain) {
            memcpy(plain + length, word, size);
            length += size;
        }
        word += size;
    }
    return diagnostic_shape(plain);
}

bool diagnostic_names_operand(const char *diagnostic, const Operand *operand) {
    char id[16];
    TEXT_FORMAT(id, "'%u[", operand->instruction->operands[operand->index]);
    const char *name = operand->kind == KIND_IdResultType ? "Result Type" : operand->name;
    const char *by_name = name[0] && name[1] ? strcasestr(diagnostic, name) : NULL;
    const char *end = diagnostic + prose_length(diagnostic);
    return (by_name && by_name < end) || (operand_is_id(operand) && strstr(diagnostic, id));
}

// An id that the message names as '12[%name]' or <12>, or else the blamed instruction's own.
static Id mentioned_id(Builder *builder) {
    Id picked = instruction_result(builder->focus);
    size_t count = picked != 0;
    for (const char *text = builder->diagnostic; (text = strpbrk(text, "'<")); text++) {
        Id id = (Id)strtoul(text + 1, NULL, 10);
        if (module_definition(builder->module, id) && random_one_in(builder->random, ++count))
            picked = id;
    }
    return picked;
}

static bool add_capability(Builder *builder, uint32_t capability) {
    if (module_has_capability(builder->module, capability))
        return false;
    build_capability(builder, capability);
    return true;
}

static bool add_mode(Builder *builder, uint32_t mode) {
    const Instruction *entry = builder_pick_opcode(builder, SpvOpEntryPoint);
    if (!entry)
        return false;
    Words words = generate_enumerant_words(builder, entry, KIND_ExecutionMode, mode);
    Instruction *added =
        build_in_section(builder, SpvOpExecutionMode, WORDS(instruction_operand(entry, 1)));
    instruction_splice(builder->module, added, 1, 0, words);
    build_support_for(builder, added);
    return true;
}

static bool toggle_decoration(Builder *builder, uint32_t decoration) {
    Id target = mentioned_id(builder);
    Instruction *present = module_decoration(builder->module, target, decoration);
    if (present) {
        module_remove(builder->module, present);
        return true;
    }
    return generate_decoration(builder, target, decoration);
}

static const struct {
    OperandKind kind;
    const char *cue; // the message must have this too, as many enumerants are common words
    bool (*apply)(Builder *builder, uint32_t enumerant);
} repairs[] = {
    {KIND_Capability, "", add_capability},
    {KIND_ExecutionModel, "model", context_set_model},
    {KIND_ExecutionMode, "mode", add_mode},
    {KIND_Decoration, "decorat", toggle_decoration},
    {KIND_StorageClass, "storage class", context_move_storage},
};

static bool act_on_word(Builder *builder, const char *word) {
    if (text_starts_with(word, "SPV_")) {
        bool missing = !module_has_extension(builder->module, word);
        build_extension(builder, word);
        return missing;
    }
    if (text_starts_with(word, "1.") && isdigit((unsigned char)word[2])) {
        unsigned minor = (unsigned)(word[2] - '0');
        return minor > module_minor_version(builder->module) && build_version(builder, minor);
    }
    if (text_equal(word, "interface")) {
        Id variable = mentioned_id(builder);
        build_interface(builder, variable);
        return id_is(builder->module, variable, SpvOpVariable);
    }
    for (size_t i = COUNT_OF(repairs); isupper((unsigned char)word[0]) && i-- > 0;) {
        uint32_t value = grammar_enumerant_value(repairs[i].kind, word);
        if (value != GRAMMAR_ABSENT && strcasestr(builder->diagnostic, repairs[i].cue) &&
            repairs[i].apply(builder, value))
            return true;
    }
    return false;
}

static bool continues_word(const char *character) {
    return isalnum((unsigned char)*character) || *character == '_' ||
           (*character == '.' && isdigit((unsigned char)character[1]));
}

bool diagnostic_repair(Builder *builder) {
    const char *text = builder->diagnostic;
    size_t length = prose_length(text);
    size_t start = random_below(builder->random, length);
    for (size_t step = 0; step < length; step++) {
        size_t position = (start + step) % length;
        if (!continues_word(text + position) ||
            (position > 0 && continues_word(text + position - 1)))
            continue;
        char word[WORD_MAX] = {0};
        for (size_t i = 0; i + 1 < sizeof word && continues_word(text + position + i); i++)
            word[i] = text[position + i];
        if (act_on_word(builder, word))
            return true;
    }
    return false;
}
