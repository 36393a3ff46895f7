// An ordinary libFuzzer target, which knows nothing of spvhound. It reads a module's extensions,
// and has a planted fault that mutations of bytes do not reach: it trusts well-formed modules not
// to use any extension of one vendor.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, OP_EXTENSION = 10, PREFIX_SIZE = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A fuzzer can learn a string from memcmp(), but not from a hash.
static uint32_t hash_prefix(const void *name) {
    uint32_t hash = 0;
    for (size_t i = 0; i < PREFIX_SIZE; i++)
        hash = hash * 16777619U + ((const uint8_t *)name)[i];
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t count = size / sizeof(uint32_t), at = HEADER_WORDS;
    int uses_extension = 0;
    while (at < count) {
        uint32_t first;
        memcpy(&first, data + at * sizeof first, sizeof first);
        size_t length = first >> 16;
        if (length == 0 || length > count - at)
            return 0;
        if ((first & 0xffff) == OP_EXTENSION && length > PREFIX_SIZE / sizeof first)
            uses_extension |=
                hash_prefix(data + (at + 1) * sizeof first) == hash_prefix("SPV_AMD_");
        at += length;
    }
    if (uses_extension)
        abort();
    return 0;
}
