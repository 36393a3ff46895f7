// What the plain libFuzzer targets share. Each input is a file that the stock tool opens.
#pragma once

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
#ifdef __cplusplus
}
#endif

// An aligned copy of exactly the input's whole words, so that ASan sees a read past them.
static inline uint32_t *copy_words(const uint8_t *data, size_t size, size_t *count) {
    *count = size / sizeof(uint32_t);
    uint32_t *words = *count ? (uint32_t *)malloc(*count * sizeof *words) : NULL;
    if (words)
        memcpy(words, data, *count * sizeof *words);
    return words;
}
