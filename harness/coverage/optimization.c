#include "harness/coverage/optimization.h"

#include "harness/coverage/disassembly.h"

enum { FUNCTIONS_SAMPLED = 256, PROLOGUE_INSTRUCTIONS = 8 };

// mov [rbp + offset], rdi or edi
static bool stores_first_argument(const ZydisDecodedInstruction *instruction) {
    enum { MOVE_FROM_REGISTER = 0x89, RBP = 5, RDI = 7, BYTE_OFFSET = 1, WORD_OFFSET = 2 };
    unsigned mode = instruction->raw.modrm.mod;
    return instruction->mnemonic == ZYDIS_MNEMONIC_MOV &&
           instruction->opcode == MOVE_FROM_REGISTER &&
           (mode == BYTE_OFFSET || mode == WORD_OFFSET) && instruction->raw.modrm.rm == RBP &&
           instruction->raw.modrm.reg == RDI && !instruction->raw.rex.R && !instruction->raw.rex.B;
}

static bool spills_first_argument(const Disassembly *code, uint64_t address) {
    ZydisDecodedInstruction instruction;
    for (int i = 0; i < PROLOGUE_INSTRUCTIONS && disassembly_decode(code, address, &instruction);
         i++) {
        if (stores_first_argument(&instruction))
            return true;
        address += instruction.length;
    }
    return false;
}

// Unoptimized code keeps every variable in the stack frame, and so begins by storing its arguments.
bool library_is_unoptimized(Library *library) {
    size_t count, sampled = 0, spilling = 0;
    const LibraryFunction *functions = library_functions(library, &count);
    Disassembly code = disassembly_of(library, ".text");
    for (size_t i = 0; i < count; i += 1 + count / FUNCTIONS_SAMPLED, sampled++)
        spilling += spills_first_argument(&code, functions[i].start);
    return 2 * spilling > sampled;
}
