// spirv-as --target-env spv1.6 FILE. Its inputs are text, so it keeps libFuzzer's own mutations.
#include "spirv_fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_binary binary = NULL;
    spvTextToBinary(context, (const char *)data, size, &binary, NULL);
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
    return 0;
}
