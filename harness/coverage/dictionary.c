#include "harness/coverage/dictionary.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "base/memory.h"
#include "harness/coverage/blocks.h"
#include "harness/coverage/disassembly.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_MIN = 3,
    // Smaller numbers are mostly counts, which mutators draw anyway. Larger are seldom enumerants.
    NUMBER_MIN = 9,
    NUMBER_MAX = 0xffff,
    USES_MAX = 4, // of one token, so that those of inlined helpers do not crowd out the rest
    GUARDED_BLOCKS = 3,
    TRIES_FOR_GUARD = 64,
    PREFERRED_PERCENT = 75,
};

typedef struct {
    uint32_t block;
    uint32_t token; // a number, or the offset of a word in `spellings`
} Use;

typedef struct {
    Use *items;
    size_t count;
    size_t capacity;
} Uses;

struct Dictionary {
    Uses words;
    Uses numbers;
    Buffer spellings;
    size_t block_count;
};

// A compiler compares a short string in place, a few characters at a time. Where it moves the
// pieces apart, the word is only the start of the string.
typedef struct {
    char text[TOKEN_WORD_MAX];
    uint32_t block;
    uint64_t loaded; // eight characters that wait in a register
} Pieces;

typedef struct {
    Dictionary *dictionary;
    Disassembly code;
    KeyMap use_counts;
    Pieces pieces;
    uint32_t block;
} Reader;

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || (character && strchr("_.-", character));
}

static size_t word_length(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && is_word_character(text[length]))
        length++;
    return length;
}

static void add_use(Uses *uses, Use use) {
    ARRAY_PUSH(uses->items, uses->count, uses->capacity, use);
}

static void add_word(Reader *reader, const char *text, uint32_t block) {
    Dictionary *dictionary = reader->dictionary;
    size_t length = word_length(text, TOKEN_WORD_MAX - 1);
    if (length < WORD_MIN || text[length] ||
        (*key_map_at(&reader->use_counts, hash_bytes(bytes_of_text(text))))++ >= USES_MAX)
        return;
    add_use(&dictionary->words, (Use){block, (uint32_t)dictionary->spellings.size});
    buffer_append(&dictionary->spellings, text, length + 1);
}

static void finish_pieces(Reader *reader) {
    add_word(reader, reader->pieces.text, reader->pieces.block);
    reader->pieces = (Pieces){0};
}

// False if the value is no text.
static bool add_piece(Reader *reader, uint64_t value, size_t size, int64_t offset) {
    char characters[sizeof value];
    memcpy(characters, &value, sizeof value);
    if (word_length(characters, size) < size || offset < 0 ||
        (size_t)offset + size >= TOKEN_WORD_MAX)
        return false;
    if (offset == 0 && size >= WORD_MIN - 1) {
        finish_pieces(reader);
        reader->pieces.block = reader->block;
    }
    bool continues =
        offset == 0 ? size >= WORD_MIN - 1 : (size_t)offset == strlen(reader->pieces.text);
    if (continues)
        memcpy(reader->pieces.text + offset, characters, size);
    return continues;
}

static void read_comparison(Reader *reader, const ZydisDecodedInstruction *instruction) {
    enum { REGISTER_MODE = 3 };
    bool reads_memory = (instruction->attributes & ZYDIS_ATTRIB_HAS_MODRM) &&
                        instruction->raw.modrm.mod != REGISTER_MODE;
    bool has_immediate = instruction->raw.imm[0].size > 0;
    uint64_t value = has_immediate ? instruction->raw.imm[0].value.u : reader->pieces.loaded;
    if (reads_memory &&
        add_piece(reader, value, instruction->operand_width / 8, instruction->raw.disp.value))
        return;
    if (has_immediate && instruction->mnemonic == ZYDIS_MNEMONIC_CMP && value >= NUMBER_MIN &&
        value <= NUMBER_MAX && (*key_map_at(&reader->use_counts, value))++ < USES_MAX)
        add_use(&reader->dictionary->numbers, (Use){reader->block, (uint32_t)value});
}

// Up to the next block, or a jump or return before it: code that is not covered may follow those.
static void read_block(Reader *reader, const Library *library, uint64_t at, uint64_t end) {
    ZydisDecodedInstruction instruction;
    for (; at < end && disassembly_decode(&reader->code, at, &instruction);
         at += instruction.length) {
        ZydisMnemonic mnemonic = instruction.mnemonic;
        const char *text = disassembly_loaded_text(library, &instruction, at);
        if (text)
            add_word(reader, text, reader->block);
        else if (mnemonic == ZYDIS_MNEMONIC_MOV && instruction.raw.imm[0].size == 64)
            reader->pieces.loaded = instruction.raw.imm[0].value.u;
        else if (mnemonic == ZYDIS_MNEMONIC_CMP || mnemonic == ZYDIS_MNEMONIC_XOR)
            read_comparison(reader, &instruction);
        else if (mnemonic == ZYDIS_MNEMONIC_JMP || mnemonic == ZYDIS_MNEMONIC_RET)
            return;
    }
}

Dictionary *dictionary_read(Library *library, const Target *target) {
    Dictionary *dictionary = memory_zeroed(1, sizeof *dictionary);
    Reader reader = {.dictionary = dictionary, .code = disassembly_of(library, ".text")};
    Block *blocks = blocks_find(library, target, &dictionary->block_count);
    for (; reader.block < dictionary->block_count; reader.block++) {
        bool is_last = reader.block + 1 == dictionary->block_count;
        read_block(&reader, library, blocks[reader.block].offset,
                   is_last ? UINT64_MAX : blocks[reader.block + 1].offset);
    }
    finish_pieces(&reader);
    key_map_free(&reader.use_counts);
    free(blocks);
    return dictionary;
}

void dictionary_destroy(Dictionary *dictionary) {
    if (!dictionary)
        return;
    free(dictionary->words.items);
    free(dictionary->numbers.items);
    buffer_free(&dictionary->spellings);
    free(dictionary);
}

// A compiler lays out what a comparison guards right after it. A word's length is checked first,
// so the block that holds the word may be unreached itself.
static bool guards_unreached(ReachedBlocks reached, size_t block) {
    if (!reached.flags[block])
        return block > 0 && reached.flags[block - 1];
    for (size_t next = block + 1; next <= block + GUARDED_BLOCKS && next < reached.count; next++)
        if (!reached.flags[next])
            return true;
    return false;
}

static uint32_t draw_token(const Uses *uses, ReachedBlocks reached, Random *random) {
    unsigned tries =
        reached.count && random_percent(random, PREFERRED_PERCENT) ? TRIES_FOR_GUARD : 0;
    const Use *use = NULL;
    do
        use = &uses->items[random_below(random, uses->count)];
    while (tries-- > 0 && !guards_unreached(reached, use->block));
    return use->token;
}

Tokens dictionary_draw(const Dictionary *dictionary, ReachedBlocks reached, Random *random) {
    if (reached.count != dictionary->block_count)
        reached = (ReachedBlocks){0};
    Tokens tokens = {.word_count = dictionary->words.count ? TOKENS_MAX : 0,
                     .number_count = dictionary->numbers.count ? TOKENS_MAX : 0};
    for (size_t i = 0; i < tokens.word_count; i++)
        TEXT_COPY(tokens.words[i], buffer_text(&dictionary->spellings) +
                                       draw_token(&dictionary->words, reached, random));
    for (size_t i = 0; i < tokens.number_count; i++)
        tokens.numbers[i] = draw_token(&dictionary->numbers, reached, random);
    return tokens;
}
