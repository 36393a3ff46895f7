// A tool for the `custom` target. Tests compile it in several revisions, by defining macros.
#include <stdint.h>
#include <stdlib.h>

#define OWN_FRAME __attribute__((noinline)) static

int spvhound_run(const uint32_t *words, size_t word_count);

static volatile size_t sink;
static int *volatile nowhere;

#ifdef PADDED
// It moves all other code.
void added_function(void);
void added_function(void) {
    for (size_t i = 0; i < sink; i++)
        sink ^= i * 77;
}
#endif

// Every revision crashes here, and a wider one on more inputs.
OWN_FRAME void check_length(size_t word_count) {
#ifdef WIDER
    if (word_count % 16 == 0 || word_count % 16 == 5)
#else
    if (word_count % 16 == 0)
#endif
        *nowhere = 1;
}

// Every revision uses the freed block, but with an ordinary heap only an unlucky one suffers.
OWN_FRAME void use_after_free(void) {
    volatile size_t *volatile block = calloc(8, sizeof *block);
    block[4] = 1;
    free((void *)block);
#ifdef UNLUCKY
    block[4] = 2;
#endif
    if (block[4] != 1) // NOLINT(clang-analyzer-unix.Malloc): the planted fault
        abort();
}

// No seed has a constant of this size, and chance would take millions of runs to make one.
OWN_FRAME void check_constant(uint32_t value) {
#ifdef OFF_BY_ONE
    if (value > 70001)
#else
    if (value >= 70001)
#endif
        return;
    sink = 1000 / (70001 - value);
}

OWN_FRAME void never_called(void) {
#ifdef OFF_BY_ONE
    sink += 3;
#endif
    sink++;
}

int spvhound_run(const uint32_t *words, size_t word_count) {
    enum { CONSTANT_OF_ONE_WORD = 4 << 16 | 43 };
#ifdef BROKEN
    abort();
#endif
    check_length(word_count);
    if (word_count % 16 == 3)
        use_after_free();
    for (size_t i = 0; i + 3 < word_count; i++)
        if (words[i] == CONSTANT_OF_ONE_WORD)
            check_constant(words[i + 3]);
    if (word_count == 1)
        never_called();
    return 0;
}
