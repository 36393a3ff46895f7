// The dictionary, read from the real libraries.
#include "base/memory.h"
#include "harness/coverage/blocks.h"
#include "harness/coverage/dictionary.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <stdlib.h>

typedef struct {
    Dictionary *dictionary;
    Library *library;
    Block *blocks;
    size_t block_count;
} Fixture;

static Fixture fixture_open(const char *name) {
    Subject subject = require_subject(name);
    Error error;
    Fixture fixture = {.library = library_open(subject.build.library, &error)};
    cr_assert(fixture.library, "%s", error.text);
    fixture.dictionary = dictionary_read(fixture.library, subject.target);
    fixture.blocks = blocks_find(fixture.library, subject.target, &fixture.block_count);
    return fixture;
}

static void fixture_close(Fixture *fixture) {
    dictionary_destroy(fixture->dictionary);
    library_close(fixture->library);
    free(fixture->blocks);
}

// A word, or a number in decimal.
static size_t times_drawn(const Fixture *fixture, ReachedBlocks reached, const char *token) {
    enum { DRAWS = 10000 };
    Random random = {1};
    size_t times = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        Tokens tokens = dictionary_draw(fixture->dictionary, reached, &random);
        for (size_t i = 0; i < TOKENS_MAX; i++)
            times +=
                text_equal(tokens.words[i], token) || tokens.numbers[i] == strtoul(token, NULL, 10);
    }
    return times;
}

Test(dictionary, holds_loaded_strings_inlined_strings_and_numbers) {
    Fixture fixture = fixture_open("llvm-to-spirv@23");
    ReachedBlocks none = {0};
    cr_expect_gt(times_drawn(&fixture, none, "kernel_arg_type_qual"), 0);
    cr_expect_gt(times_drawn(&fixture, none, "numbanks"), 0, "compared in place");
    cr_expect_gt(times_drawn(&fixture, none, "5635"), 0, "the decoration UserSemantic");
    cr_expect_eq(times_drawn(&fixture, none, "no_such_word"), 0);
    fixture_close(&fixture);
}

Test(dictionary, prefers_the_words_next_to_unreached_blocks) {
    static const char word[] = "llvm.loop.fusion.disable";
    Fixture fixture = fixture_open("llvm-to-spirv@23");
    _Atomic uint8_t *flags = memory_zeroed(fixture.block_count, sizeof *flags);
    for (size_t i = 0; i < fixture.block_count; i++) {
        const LibraryFunction *function =
            library_function_at(fixture.library, fixture.blocks[i].offset);
        flags[i] = i % 2 || !function->name || !strstr(function->name, "getLoopControl");
    }
    size_t usual = times_drawn(&fixture, (ReachedBlocks){0}, word);
    cr_expect_gt(usual, 0);
    size_t preferred = times_drawn(&fixture, (ReachedBlocks){flags, fixture.block_count}, word);
    cr_expect_gt(preferred, usual * 5, "%zu times, against %zu", preferred, usual);
    cr_expect_eq(times_drawn(&fixture, (ReachedBlocks){flags, fixture.block_count - 1}, word),
                 usual, "another numbering of blocks");
    free(flags);
    fixture_close(&fixture);
}
