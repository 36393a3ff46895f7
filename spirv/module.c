#include "spirv/module.h"

#include "base/hash.h"

#include <string.h>

// The smallest id bound that every implementation must accept.
enum { PORTABLE_BOUND = 0x3fffff };

static void swap_words(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        words[i] = __builtin_bswap32(words[i]);
}

static void link_before(Module *module, Instruction *before, Instruction *instruction) {
    instruction->next = before;
    instruction->previous = before ? before->previous : module->last;
    *(instruction->previous ? &instruction->previous->next : &module->first) = instruction;
    *(before ? &before->previous : &module->last) = instruction;
    module->instruction_count++;
}

static void index_definition(Module *module, Instruction *instruction) {
    Id result = instruction_result(instruction);
    if (result && !module_definition(module, result))
        id_map_put(&module->definitions, result, instruction);
}

void module_clear(Module *module, unsigned minor_version) {
    Arena arena = module->arena;
    arena_reset(&arena);
    *module = (Module){.arena = arena, .has_header = true, .magic = SpvMagicNumber, .bound = 1};
    module->definitions.arena = &module->arena;
    module_set_minor_version(module, minor_version);
}

// Returns how many words the instructions take.
static size_t parse_instructions(Module *module, uint32_t *words, size_t word_count) {
    size_t end = 0;
    size_t count = 0;
    for (size_t length; end < word_count; end += length, count++) {
        length = words[end] >> 16;
        if (length == 0 || length > word_count - end)
            break;
    }
    Instruction *instruction = ARENA_ARRAY(&module->arena, Instruction, count);
    for (size_t position = 0; position < end; position += words[position] >> 16, instruction++) {
        instruction->opcode = (uint16_t)words[position];
        instruction->count = (uint16_t)((words[position] >> 16) - 1);
        instruction->operands = &words[position + 1];
        link_before(module, NULL, instruction);
    }
    return end;
}

void module_parse(Module *module, Bytes bytes) {
    module_clear(module, 0);
    uint32_t *words = arena_allocate(&module->arena, bytes.size);
    if (bytes.size)
        memcpy(words, bytes.data, bytes.size);
    size_t word_count = bytes.size / 4;
    size_t used = 0;
    module->has_header = word_count >= HEADER_WORDS;
    if (module->has_header) {
        module->swapped = words[0] == __builtin_bswap32(SpvMagicNumber);
        if (module->swapped)
            swap_words(words, word_count);
        module->magic = words[0];
        module->version = words[1];
        module->generator = words[2];
        module->bound = words[3];
        module->schema = words[4];
        used = HEADER_WORDS +
               parse_instructions(module, words + HEADER_WORDS, word_count - HEADER_WORDS);
        if (module->swapped)
            swap_words(words + used, word_count - used);
        module->definitions.salt = hash_bytes(bytes);
    }
    module->tail = (Bytes){(const uint8_t *)(words + used), bytes.size - used * 4};
    module_reindex(module);
}

void module_write(const Module *module, Buffer *output) {
    size_t word_count = module->has_header ? HEADER_WORDS : 0;
    FOR_EACH_INSTRUCTION (instruction, module)
        word_count += 1U + instruction->count;
    buffer_resize(output, word_count * 4 + module->tail.size);

    uint32_t *word = (uint32_t *)(void *)output->data;
    if (module->has_header) {
        *word++ = module->magic;
        *word++ = module->version;
        *word++ = module->generator;
        *word++ = module->bound;
        *word++ = module->schema;
    }
    FOR_EACH_INSTRUCTION (instruction, module) {
        uint32_t length = (uint32_t)(1 + instruction->count + instruction->word_count_error);
        *word++ = length << 16 | instruction->opcode;
        for (size_t i = 0; i < instruction->count; i++)
            *word++ = instruction->operands[i];
    }
    if (module->tail.size)
        memcpy(word, module->tail.data, module->tail.size);
    if (module->swapped)
        swap_words(word - word_count, word_count);
}

void module_free(Module *module) {
    arena_free(&module->arena);
    *module = (Module){0};
}

unsigned module_minor_version(const Module *module) {
    return module->version >> 8 & 0xff;
}

void module_set_minor_version(Module *module, unsigned minor_version) {
    module->version = 0x10000 | minor_version << 8;
}

IdMap module_id_map(Module *module) {
    return (IdMap){.arena = &module->arena, .salt = module->definitions.salt};
}

Instruction *module_definition(const Module *module, Id id) {
    return id_map_get(&module->definitions, id);
}

Instruction *module_find(const Module *module, uint32_t opcode) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (instruction->opcode == opcode)
            return instruction;
    return NULL;
}

Id module_new_id(Module *module) {
    if (module->next_id == 0)
        module->next_id = module->bound && module->bound < PORTABLE_BOUND ? module->bound : 1;
    while (module_definition(module, module->next_id))
        module->next_id++;
    if (module->bound <= module->next_id)
        module->bound = module->next_id + 1;
    return module->next_id++;
}

void module_reindex(Module *module) {
    module->definitions = module_id_map(module);
    id_map_reserve(&module->definitions, module->instruction_count);
    FOR_EACH_INSTRUCTION (instruction, module)
        index_definition(module, instruction);
}

Instruction *instruction_create(Module *module, uint32_t opcode, Words operands) {
    Instruction *instruction = ARENA_ARRAY(&module->arena, Instruction, 1);
    instruction->opcode = (uint16_t)opcode;
    instruction_splice(module, instruction, 0, 0, operands);
    return instruction;
}

Instruction *instruction_copy(Module *module, const Instruction *original) {
    return instruction_create(module, original->opcode, instruction_words(original, 0));
}

Instruction *module_insert(Module *module, Instruction *before, Instruction *instruction) {
    link_before(module, before, instruction);
    index_definition(module, instruction);
    return instruction;
}

void module_remove(Module *module, Instruction *instruction) {
    Instruction **forward = instruction->previous ? &instruction->previous->next : &module->first;
    Instruction **backward = instruction->next ? &instruction->next->previous : &module->last;
    if (*forward != instruction || *backward != instruction)
        return;
    *forward = instruction->next;
    *backward = instruction->previous;
    module->instruction_count--;
    Id result = instruction_result(instruction);
    if (module_definition(module, result) == instruction)
        id_map_put(&module->definitions, result, NULL);
}

void instruction_splice(Module *module, Instruction *instruction, size_t index, size_t removed,
                        Words inserted) {
    size_t old_count = instruction->count;
    index = index < old_count ? index : old_count;
    removed = removed < old_count - index ? removed : old_count - index;
    size_t count = old_count - removed + inserted.count;
    if (count > OPERANDS_MAX)
        return;
    // Removal works in place, so that thinning out a long instruction takes no memory.
    const uint32_t *old = instruction->operands;
    uint32_t *operands = instruction->operands;
    if (inserted.count) {
        operands = ARENA_ARRAY(&module->arena, uint32_t, count);
        for (size_t i = 0; i < index; i++)
            operands[i] = old[i];
        memcpy(operands + index, inserted.data, inserted.count * sizeof *operands);
    }
    for (size_t i = index + inserted.count; i < count; i++)
        operands[i] = old[i - inserted.count + removed];
    instruction->operands = operands;
    instruction->count = (uint16_t)count;
}

void instruction_append(Module *module, Instruction *instruction, uint32_t word) {
    instruction_splice(module, instruction, instruction->count, 0, WORDS(word));
}

Words module_text_words(Module *module, const char *text) {
    size_t size = strlen(text) + 1;
    size_t count = (size + 3) / 4;
    return (Words){memcpy(ARENA_ARRAY(&module->arena, uint32_t, count), text, size), count};
}

void instruction_append_text(Module *module, Instruction *instruction, const char *text) {
    instruction_splice(module, instruction, instruction->count, 0, module_text_words(module, text));
}

bool instructions_equal(const Instruction *left, const Instruction *right) {
    return left && instruction_is(right, left->opcode) && left->count == right->count &&
           (!left->count ||
            memcmp(left->operands, right->operands, left->count * sizeof *left->operands) == 0);
}

Words instruction_words(const Instruction *instruction, size_t index) {
    if (!instruction || index >= instruction->count)
        return NO_WORDS;
    return (Words){instruction->operands + index, instruction->count - index};
}

const char *instruction_text(const Instruction *instruction, size_t index) {
    Words words = instruction_words(instruction, index);
    return words.count && memchr(words.data, 0, words.count * 4) ? (const char *)words.data : "";
}
