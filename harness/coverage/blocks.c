#include "harness/coverage/blocks.h"

#include "base/memory.h"
#include "harness/coverage/disassembly.h"
#include "harness/coverage/standard_library.h"

#include <stdlib.h>
#include <string.h>

enum { RULE_ADDRESSES_MAX = 16 };

typedef struct {
    Disassembly code;
    // The rule function, the slots that point at it, and the stubs that jump through those.
    uint64_t rule_addresses[RULE_ADDRESSES_MAX];
    size_t rule_address_count;
    Block *blocks;
    size_t count;
    size_t capacity;
} Finder;

static bool is_rule_address(const Finder *finder, uint64_t address) {
    for (size_t i = 0; i < finder->rule_address_count; i++)
        if (finder->rule_addresses[i] == address)
            return true;
    return false;
}

static void find_rule_stubs(Finder *finder, const Library *library, const char *section) {
    Disassembly stubs = disassembly_of(library, section);
    ZydisDecodedInstruction instruction;
    for (uint64_t at = stubs.address, start = at; disassembly_decode(&stubs, at, &instruction);) {
        if (instruction.mnemonic == ZYDIS_MNEMONIC_JMP &&
            finder->rule_address_count < RULE_ADDRESSES_MAX &&
            is_rule_address(finder, disassembly_operand(&instruction, at)))
            finder->rule_addresses[finder->rule_address_count++] = start;
        at += instruction.length;
        if (instruction.mnemonic != ZYDIS_MNEMONIC_ENDBR64)
            start = at;
    }
}

static void find_rule_addresses(Finder *finder, Library *library, const char *prefix) {
    size_t count;
    const LibraryFunction *functions = library_functions(library, &count);
    for (size_t i = 0; i < count; i++) {
        const char *name = functions[i].name;
        if (!name || !text_starts_with(name, prefix) || strchr(name, '.'))
            continue;
        finder->rule_addresses[0] = functions[i].start;
        finder->rule_address_count =
            1 + library_slots_of(library, &functions[i], finder->rule_addresses + 1,
                                 RULE_ADDRESSES_MAX - 1);
        find_rule_stubs(finder, library, ".plt");
        find_rule_stubs(finder, library, ".plt.sec");
        find_rule_stubs(finder, library, ".plt.got");
        return;
    }
}

static void add_block(Finder *finder, uint64_t offset, bool is_rule) {
    Block block = {(uint32_t)offset, is_rule};
    ARRAY_PUSH(finder->blocks, finder->count, finder->capacity, block);
}

// A block starts at the function's entry, at each branch target, and after each branch. The last
// also catches the targets of jump tables.
static void sweep(Finder *finder, const LibraryFunction *function) {
    uint64_t end = function->start + function->size;
    if (function->start < finder->code.address ||
        end > finder->code.address + finder->code.bytes.size)
        return;
    bool starts_block = true;
    ZydisDecodedInstruction instruction;
    for (uint64_t at = function->start; at < end; at += instruction.length) {
        if (!disassembly_decode(&finder->code, at, &instruction) || at + instruction.length > end)
            return;
        if (instruction.mnemonic == ZYDIS_MNEMONIC_NOP ||
            instruction.mnemonic == ZYDIS_MNEMONIC_INT3)
            continue;
        ZydisInstructionCategory category = instruction.meta.category;
        bool is_rule = category == ZYDIS_CATEGORY_CALL &&
                       is_rule_address(finder, disassembly_operand(&instruction, at));
        if (starts_block || is_rule)
            add_block(finder, at, is_rule);
        bool jumps = category == ZYDIS_CATEGORY_COND_BR || category == ZYDIS_CATEGORY_UNCOND_BR;
        uint64_t destination = jumps ? disassembly_operand(&instruction, at) : 0;
        if (destination >= function->start && destination < end &&
            finder->code.bytes.data[destination - finder->code.address] != 0xcc)
            add_block(finder, destination, false);
        starts_block = jumps || category == ZYDIS_CATEGORY_RET;
    }
}

static int compare_blocks(const void *left, const void *right) {
    uint32_t a = ((const Block *)left)->offset, b = ((const Block *)right)->offset;
    return (a > b) - (a < b);
}

static size_t sort_and_merge(Block *blocks, size_t count) {
    if (count)
        qsort(blocks, count, sizeof *blocks, compare_blocks);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && blocks[kept - 1].offset == blocks[i].offset)
            blocks[kept - 1].is_rule |= blocks[i].is_rule;
        else
            blocks[kept++] = blocks[i];
    }
    return kept;
}

Block *blocks_find(Library *library, const Target *target, size_t *count) {
    Finder finder = {.code = disassembly_of(library, ".text")};
    if (target->rule_function)
        find_rule_addresses(&finder, library, target->rule_function);

    size_t function_count;
    const LibraryFunction *all = library_functions(library, &function_count);
    LibraryFunction *functions = memory_zeroed(function_count, sizeof *functions);
    memcpy(functions, all, function_count * sizeof *functions);
    if (target->select_functions)
        function_count = target->select_functions(functions, function_count);
    StandardFilter standard = standard_filter_for(library);
    for (size_t i = 0; i < function_count; i++)
        if (!standard_filter_drops(standard, &functions[i]))
            sweep(&finder, &functions[i]);
    free(functions);

    *count = sort_and_merge(finder.blocks, finder.count);
    return finder.blocks;
}

void blocks_rule_text(const Library *library, uint64_t offset, Buffer *text) {
    enum { INSTRUCTIONS_MAX = 120, ENOUGH_TEXT = 60 };
    Disassembly code = disassembly_of(library, ".text");
    size_t start = text->size;
    ZydisDecodedInstruction instruction;
    for (int i = 0; i < INSTRUCTIONS_MAX && text->size - start < ENOUGH_TEXT; i++) {
        if (!disassembly_decode(&code, offset, &instruction) ||
            instruction.meta.category == ZYDIS_CATEGORY_RET)
            return;
        const char *piece = disassembly_loaded_text(library, &instruction, offset);
        if (piece)
            buffer_printf(text, "%s%.*s", text->size > start ? "..." : "",
                          (int)strcspn(piece, "\n"), piece);
        bool jumps = instruction.meta.category == ZYDIS_CATEGORY_UNCOND_BR;
        offset = jumps ? disassembly_operand(&instruction, offset) : offset + instruction.length;
    }
}
