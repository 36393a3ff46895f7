// A SPIR-V module as a list of instructions. Any bytes parse, and write back unchanged.
//
// Nothing here assumes a valid module: an instruction may lack operands and an id its definition,
// so read operands with instruction_operand(). Functions that only read accept NULL instructions.
#pragma once

#include "base/buffer.h"
#include "spirv/grammar.h"
#include "spirv/id_map.h"

typedef uint32_t Id;

typedef struct {
    const uint32_t *data;
    size_t count;
} Words;

#define WORDS(...)                                                                                 \
    ((Words){(const uint32_t[]){__VA_ARGS__},                                                      \
             sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define NO_WORDS ((Words){NULL, 0})

enum { HEADER_WORDS = 5, OPERANDS_MAX = 0xfffe };

typedef struct Instruction Instruction;
struct Instruction {
    Instruction *previous;
    Instruction *next;
    uint32_t *operands; // every word after the first, so the result type and id are among them
    uint16_t count;
    uint16_t opcode;
    int16_t word_count_error; // added to the word count when the module is written
    bool marked;              // free for any pass to use; false after parsing
};

// Zero is ready for module_parse() or module_clear(). A module must not be moved or copied.
typedef struct {
    Arena arena;
    bool has_header; // false for fewer than 20 bytes, which are then all in `tail`
    bool swapped;    // the file has the other byte order
    uint32_t magic, version, generator, bound, schema;
    Instruction *first;
    Instruction *last;
    size_t instruction_count;
    Bytes tail; // from the first word count that is zero or runs past the end
    IdMap definitions;
    Id next_id;
} Module;

// The body may remove `instruction`, but must not then insert it elsewhere.
#define FOR_EACH_INSTRUCTION(instruction, module)                                                  \
    for (Instruction * (instruction) = (module)->first; (instruction);                             \
         (instruction) = (instruction)->next)

// Both drop what the module held, and keep its memory for reuse.
void module_parse(Module *module, Bytes bytes);
void module_clear(Module *module, unsigned minor_version);
// Replaces the content of `output`.
void module_write(const Module *module, Buffer *output);
void module_free(Module *module);

unsigned module_minor_version(const Module *module);
void module_set_minor_version(Module *module, unsigned minor_version);
// An empty map that lives as long as the module's content.
IdMap module_id_map(Module *module);

// The first instruction to define `id`, or NULL.
Instruction *module_definition(const Module *module, Id id);
// The first instruction with this opcode, or NULL.
Instruction *module_find(const Module *module, uint32_t opcode);
// An id that nothing defines. The bound grows to cover it.
Id module_new_id(Module *module);
// Finds the definitions again, after result ids or opcodes were changed in place.
void module_reindex(Module *module);

// These make an instruction that is not yet in the list. The original may be another module's.
Instruction *instruction_create(Module *module, uint32_t opcode, Words operands);
Instruction *instruction_copy(Module *module, const Instruction *original);
// At the end if `before` is NULL. Returns `instruction`.
Instruction *module_insert(Module *module, Instruction *before, Instruction *instruction);
// The instruction keeps its own links, and can be inserted again. Removing it twice does nothing.
void module_remove(Module *module, Instruction *instruction);

// Replaces `removed` operands from `index` on. Both are clamped to the operands that exist, and a
// result with too many operands leaves the instruction as it was.
void instruction_splice(Module *module, Instruction *instruction, size_t index, size_t removed,
                        Words inserted);
void instruction_append(Module *module, Instruction *instruction, uint32_t word);
void instruction_append_text(Module *module, Instruction *instruction, const char *text);
// A literal string's words, which live as long as the module's content.
Words module_text_words(Module *module, const char *text);

// 0 if there is no such operand.
static inline uint32_t instruction_operand(const Instruction *instruction, size_t index) {
    return instruction && index < instruction->count ? instruction->operands[index] : 0;
}

// Does nothing if there is no such operand.
static inline void instruction_set(Instruction *instruction, size_t index, uint32_t word) {
    if (instruction && index < instruction->count)
        instruction->operands[index] = word;
}

static inline bool instruction_is(const Instruction *instruction, uint32_t opcode) {
    return instruction && instruction->opcode == opcode;
}

// NULL for an unknown opcode.
static inline const GrammarEntry *instruction_info(const Instruction *instruction) {
    return instruction ? grammar_opcode(instruction->opcode) : NULL;
}

static inline Id instruction_type(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return info && info->has_type ? instruction_operand(instruction, 0) : 0;
}

static inline Id instruction_result(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return info && info->has_result ? instruction_operand(instruction, info->has_type) : 0;
}

// In opcode and operands. NULL equals nothing.
bool instructions_equal(const Instruction *left, const Instruction *right);
// The operands from `index` on.
Words instruction_words(const Instruction *instruction, size_t index);
// The literal string that starts at operand `index`; "" if it is missing or has no end.
const char *instruction_text(const Instruction *instruction, size_t index);
