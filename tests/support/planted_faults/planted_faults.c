// A library with three faults in one function. Two have one cause, and the third has another.
#undef NDEBUG
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

enum { HEADER_WORDS = 5, OP_NULL = 46, OP_FUNCTION = 54, OP_PARAMETER = 55, OP_FUNCTION_END = 56 };

static int *volatile entry_block;

int spvhound_run(const uint32_t *words, size_t word_count);

int spvhound_run(const uint32_t *words, size_t word_count) {
    uint32_t previous = 0;
    for (size_t at = HEADER_WORDS; at < word_count && words[at] >> 16; at += words[at] >> 16) {
        uint32_t opcode = words[at] & 0xffff;
        assert(opcode != OP_NULL && "constants have values");
        assert((opcode != OP_FUNCTION_END || previous != OP_FUNCTION) && "functions have blocks");
        if (opcode == OP_FUNCTION_END && previous == OP_PARAMETER)
            return *entry_block;
        previous = opcode;
    }
    return 0;
}
