// spirv-dis --comment FILE
#include "spirv_fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t count;
    uint32_t *words = copy_words(data, size, &count);
    if (!words)
        return 0;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_text text = NULL;
    spvBinaryToText(context, words, count,
                    SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                        SPV_BINARY_TO_TEXT_OPTION_COMMENT,
                    &text, NULL);
    spvTextDestroy(text);
    spvContextDestroy(context);
    free(words);
    return 0;
}
