// spirv-val --target-env ENVIRONMENT FILE, for three environments.
#include "spirv_fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const spv_target_env environments[] = {SPV_ENV_UNIVERSAL_1_6, SPV_ENV_VULKAN_1_3,
                                                  SPV_ENV_OPENCL_2_2};
    size_t count;
    uint32_t *words = copy_words(data, size, &count);
    for (size_t i = 0; words && i < sizeof environments / sizeof *environments; i++) {
        spv_context context = spvContextCreate(environments[i]);
        spvValidateBinary(context, words, count, NULL);
        spvContextDestroy(context);
    }
    free(words);
    return 0;
}
