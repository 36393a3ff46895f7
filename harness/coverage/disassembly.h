// Decodes the instructions of one section of a library.
#pragma once

#include "harness/coverage/library.h"

#include <Zydis/Zydis.h>

typedef struct {
    ZydisDecoder decoder;
    Bytes bytes;
    uint64_t address;
} Disassembly;

Disassembly disassembly_of(const Library *library, const char *section);
// False outside the section, or if no instruction starts there.
bool disassembly_decode(const Disassembly *code, uint64_t address,
                        ZydisDecodedInstruction *instruction);

// Where a direct branch goes, or the address in a RIP-relative operand. Otherwise 0.
uint64_t disassembly_operand(const ZydisDecodedInstruction *instruction, uint64_t address);
// The string constant whose address the instruction loads, or NULL.
const char *disassembly_loaded_text(const Library *library,
                                    const ZydisDecodedInstruction *instruction, uint64_t address);
