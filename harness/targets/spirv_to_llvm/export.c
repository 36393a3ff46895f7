#include "harness/targets/shared/lit.h"

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    static const LitStyle style = {"test/", "SPIRV-LLVM-Translator", "spirv-as"};
    return lit_write_test(test, &style, out, error);
}

const TestStyle test_style_spirv_to_llvm = {write_test};
