// spirv-opt -O FILE, which validates first. Debian's optimizer has no C API.
#include "spirv_fuzzer.h"

#include <spirv-tools/optimizer.hpp>

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
    return setenv("SPVHOUND_MUTATOR", "shaders,valid", 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t count;
    uint32_t *words = copy_words(data, size, &count);
    if (!words)
        return 0;
    spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
    optimizer.SetMessageConsumer(
        [](spv_message_level_t, const char *, const spv_position_t &, const char *) {});
    std::vector<uint32_t> output;
    optimizer.RegisterPerformancePasses().Run(words, count, &output);
    free(words);
    return 0;
}
