// A tool for the `custom` target, built with instrumentation, whose faults lie behind comparisons.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int spvhound_run(const uint32_t *words, size_t word_count);

enum { HEADER_WORDS = 5, OP_NAME = 5, OP_EXECUTION_MODE = 16, OP_CONSTANT = 43 };

#define OWN_FRAME __attribute__((noinline)) static

static volatile uint32_t sink;

OWN_FRAME void read_constant(uint32_t value) {
    if (value == 0x5eedf00d)
        abort();
}

// The input does not hold what is compared, so only closeness can lead here.
OWN_FRAME void read_generator(uint32_t generator) {
    sink = generator ^ 0x0f0f0f0f;
    if (sink == 0xc001cafe)
        abort();
}

OWN_FRAME void read_size(uint32_t size) {
    switch (size) {
    case 0x10203:
        sink++;
        break;
    case 0x2040608:
        sink--;
        break;
    case 0x30609abc:
        abort();
    default:
        break;
    }
}

OWN_FRAME void read_name(const char *name) {
    if (strcmp(name, "a name that nothing writes") == 0)
        abort();
}

int spvhound_run(const uint32_t *words, size_t word_count) {
    if (word_count < HEADER_WORDS)
        return 1;
    read_generator(words[2]);
    for (size_t at = HEADER_WORDS, size; at < word_count; at += size) {
        size = words[at] >> 16;
        if (size == 0 || size > word_count - at)
            return 1;
        uint32_t opcode = words[at] & 0xffff, last = words[at + size - 1];
        if (opcode == OP_CONSTANT)
            read_constant(last);
        else if (opcode == OP_EXECUTION_MODE)
            read_size(last);
        else if (opcode == OP_NAME && size > 2 && last >> 24 == 0)
            read_name((const char *)&words[at + 2]);
    }
    return 0;
}
