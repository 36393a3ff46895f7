// A few of the words and numbers that the library under test holds, drawn afresh for each mutant.
#pragma once

#include "base/random.h"

enum { TOKENS_MAX = 4, TOKEN_WORD_MAX = 64 };

// Zero has none. It holds no pointer, so that it can be sent to another process.
typedef struct {
    char words[TOKENS_MAX][TOKEN_WORD_MAX]; // of letters, digits, '_', '.' and '-'
    uint32_t numbers[TOKENS_MAX];           // operands of its comparisons
    uint32_t word_count;
    uint32_t number_count;
} Tokens;

// NULL if there is none.
static inline const char *tokens_word(const Tokens *tokens, Random *random) {
    return tokens->word_count ? tokens->words[random_below(random, tokens->word_count)] : NULL;
}

// 0 if there is none.
static inline uint32_t tokens_number(const Tokens *tokens, Random *random) {
    return tokens->numbers[random_below(random, tokens->number_count)];
}
