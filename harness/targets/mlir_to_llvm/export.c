#include "harness/targets/shared/lit.h"

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    static const LitStyle style = {"mlir/test/", "llvm-project", "spirv-tools"};
    return lit_write_test(test, &style, out, error);
}

const TestStyle test_style_mlir_to_llvm = {write_test};
