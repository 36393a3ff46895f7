#include "harness/coverage/disassembly.h"

#include <ctype.h>

Disassembly disassembly_of(const Library *library, const char *section) {
    Disassembly code = {0};
    ZydisDecoderInit(&code.decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    code.bytes = library_section(library, section, &code.address);
    return code;
}

bool disassembly_decode(const Disassembly *code, uint64_t address,
                        ZydisDecodedInstruction *instruction) {
    uint64_t at = address - code->address;
    return at < code->bytes.size &&
           ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&code->decoder, NULL, code->bytes.data + at,
                                                      code->bytes.size - at, instruction));
}

uint64_t disassembly_operand(const ZydisDecodedInstruction *instruction, uint64_t address) {
    uint64_t next = address + instruction->length;
    if (instruction->raw.imm[0].is_relative)
        return next + (uint64_t)instruction->raw.imm[0].value.s;
    bool rip_relative = instruction->raw.modrm.mod == 0 && instruction->raw.modrm.rm == 5;
    return rip_relative ? next + (uint64_t)instruction->raw.disp.value : 0;
}

const char *disassembly_loaded_text(const Library *library,
                                    const ZydisDecodedInstruction *instruction, uint64_t address) {
    uint64_t start, loaded = disassembly_operand(instruction, address);
    if (instruction->mnemonic != ZYDIS_MNEMONIC_LEA || !loaded)
        return NULL;
    Bytes constants = library_section(library, ".rodata", &start);
    if (loaded < start || loaded - start >= constants.size)
        return NULL;
    const char *text = (const char *)constants.data + (loaded - start);
    size_t length = 0, room = constants.size - (loaded - start);
    while (length < room && (isprint((unsigned char)text[length]) || text[length] == '\n'))
        length++;
    return length && length < room && !text[length] ? text : NULL;
}
