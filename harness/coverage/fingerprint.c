#include "harness/coverage/fingerprint.h"

#include "base/hash.h"
#include "base/memory.h"

#include <ctype.h>
#include <string.h>

// A stub stands for the slot that it jumps through.
static void add_stubs(Fingerprinter *reader, const char *section) {
    Disassembly stubs = disassembly_of(reader->library, section);
    ZydisDecodedInstruction instruction;
    for (uint64_t at = stubs.address, start = at; disassembly_decode(&stubs, at, &instruction);) {
        const uint64_t *found =
            instruction.mnemonic == ZYDIS_MNEMONIC_JMP
                ? key_map_find(&reader->symbols, disassembly_operand(&instruction, at))
                : NULL;
        uint64_t relocation = found ? *found : 0;
        if (found)
            *key_map_at(&reader->symbols, start) = relocation;
        at += instruction.length;
        start = instruction.mnemonic == ZYDIS_MNEMONIC_ENDBR64 ? start : at;
    }
}

Fingerprinter fingerprinter_open(Library *library) {
    Fingerprinter reader = {library, disassembly_of(library, ".text"),
                            disassembly_of(library, ".rodata"), library_slot_symbols(library)};
    add_stubs(&reader, ".plt");
    add_stubs(&reader, ".plt.sec");
    add_stubs(&reader, ".plt.got");
    return reader;
}

void fingerprinter_close(Fingerprinter *reader) {
    key_map_free(&reader->symbols);
}

uint64_t fingerprint_name(const char *mangled) {
    if (!mangled)
        return 0;
    size_t length = strcspn(mangled, ".");
    if (!strstr(mangled, "$_"))
        return hash_bytes((Bytes){(const uint8_t *)mangled, length});
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        if (!isdigit((unsigned char)mangled[i]))
            hash = hash_combine(hash, (uint8_t)mangled[i]);
    return hash;
}

// Two checkouts differ in the folders of __FILE__.
static uint64_t hash_text(const char *text) {
    return hash_bytes(bytes_of_text(strchr(text, ' ') ? text : path_name(text)));
}

// The number that the instruction reads from the read-only data. Of a table it knows nothing.
static uint64_t hash_constant(const Fingerprinter *reader, uint64_t address, uint64_t target) {
    const Disassembly *code = &reader->code;
    Bytes constants = reader->constants.bytes;
    uint64_t place = target - reader->constants.address, at = address - code->address;
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    if (place >= constants.size ||
        !ZYAN_SUCCESS(ZydisDecoderDecodeFull(&code->decoder, code->bytes.data + at,
                                             code->bytes.size - at, &instruction, operands)))
        return 0;
    for (size_t i = 0; i < instruction.operand_count_visible; i++)
        if (operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY &&
            operands[i].mem.type == ZYDIS_MEMOP_TYPE_MEM &&
            operands[i].size / 8U <= constants.size - place)
            return hash_bytes((Bytes){constants.data + place, operands[i].size / 8U});
    return 0;
}

// Its entries count from its start, and the first may happen to read as a short string.
static bool is_jump_table(const Fingerprinter *reader, const LibraryFunction *function,
                          uint64_t target) {
    int32_t entry;
    uint64_t place = target - reader->constants.address;
    if (place >= reader->constants.bytes.size ||
        reader->constants.bytes.size - place < sizeof entry)
        return false;
    memcpy(&entry, reader->constants.bytes.data + place, sizeof entry);
    return target + (uint64_t)(int64_t)entry - function->start <= function->size;
}

static uint64_t hash_target(const Fingerprinter *reader, const ZydisDecodedInstruction *instruction,
                            uint64_t address, uint64_t target, Fingerprint *print) {
    const uint64_t *number = key_map_find(&reader->symbols, target);
    const LibraryFunction *function = library_function_at(reader->library, target);
    LibrarySymbol symbol = number ? library_dynamic_symbol(reader->library, *number)
                                  : (LibrarySymbol){function ? function->name : NULL, target};
    if (!number && !function) {
        const char *text = disassembly_loaded_text(reader->library, instruction, address);
        return text ? hash_text(text) : hash_constant(reader, address, target);
    }
    if (instruction->meta.branch_type != ZYDIS_BRANCH_TYPE_NONE)
        print->destination = symbol.address;
    print->reports_line =
        number && TEXT_CONTAINS_ANY(symbol.name, "__assert_fail", "llvm_unreachable_internal");
    return fingerprint_name(symbol.name);
}

// What is left without registers: the operation, its constant, and the member that it touches.
static uint64_t outline_of(const ZydisDecodedInstruction *instruction) {
    enum { RSP = 4, RBP = 5 };
    bool has_constant = instruction->raw.imm[0].size > 0;
    ZydisInstructionCategory category = instruction->meta.category;
    unsigned base =
        instruction->raw.modrm.rm == RSP ? instruction->raw.sib.base : instruction->raw.modrm.rm;
    bool is_on_stack = (instruction->attributes & ZYDIS_ATTRIB_HAS_MODRM) &&
                       (base == RSP || base == RBP) && !instruction->raw.rex.B;
    bool is_move = category == ZYDIS_CATEGORY_DATAXFER || category == ZYDIS_CATEGORY_PUSH ||
                   category == ZYDIS_CATEGORY_POP || instruction->mnemonic == ZYDIS_MNEMONIC_LEA;
    bool sizes_frame = instruction->raw.modrm.rm == RSP && !instruction->raw.rex.B &&
                       !(instruction->attributes & ZYDIS_ATTRIB_HAS_SIB);
    if (sizes_frame || (is_move && !has_constant))
        return 0;
    return hash_combine(hash_combine(instruction->mnemonic, instruction->raw.imm[0].value.u),
                        is_on_stack || base == RBP ? 0 : (uint64_t)instruction->raw.disp.value);
}

Fingerprint fingerprint_instruction(const Fingerprinter *reader, const LibraryFunction *function,
                                    const ZydisDecodedInstruction *instruction, uint64_t address) {
    Fingerprint print = {0};
    if (instruction->mnemonic == ZYDIS_MNEMONIC_NOP || instruction->mnemonic == ZYDIS_MNEMONIC_INT3)
        return print;
    const uint8_t *bytes = reader->code.bytes.data + (address - reader->code.address);
    uint64_t target = disassembly_operand(instruction, address);
    if (!target)
        return (Fingerprint){hash_bytes((Bytes){bytes, instruction->length}),
                             outline_of(instruction), .destination = 0};
    bool is_branch = instruction->raw.imm[0].is_relative;
    uint64_t meaning = 0;
    if (is_branch && target - function->start < function->size)
        print.destination = target;
    else if (!is_jump_table(reader, function, target))
        meaning = hash_target(reader, instruction, address, target, &print);
    print.outline = hash_combine(hash_combine(instruction->mnemonic, meaning),
                                 is_branch ? 0 : instruction->raw.imm[0].value.u);
    // A branch is short or long by its distance.
    print.exact = hash_combine(
        print.outline, is_branch ? 0 : hash_bytes((Bytes){bytes, instruction->raw.disp.offset}));
    return print;
}
