// Hashes an instruction with what its address operand stands for, in place of that address.
#pragma once

#include "base/key_map.h"
#include "harness/coverage/disassembly.h"

typedef struct {
    Library *library;
    Disassembly code;
    Disassembly constants;
    KeyMap symbols; // from a slot of the loader's, or a stub that jumps through one, to its symbol
} Fingerprinter;

typedef struct {
    uint64_t exact;       // 0 for padding
    uint64_t outline;     // without registers and places on the stack; 0 for a mere move
    uint64_t destination; // of a jump or a call within the library, or 0
    bool reports_line;    // it calls the function behind assert() or the like
} Fingerprint;

Fingerprinter fingerprinter_open(Library *library);
void fingerprinter_close(Fingerprinter *reader);

// 0 for NULL.
uint64_t fingerprint_name(const char *mangled);
Fingerprint fingerprint_instruction(const Fingerprinter *reader, const LibraryFunction *function,
                                    const ZydisDecodedInstruction *instruction, uint64_t address);
