// Quick runs share MLIR's contexts, and none may depend on those before it.
#include "base/memory.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

static void expect_quick_equals_full(const char *name, const Buffer *inputs, size_t count) {
    Error error;
    Subject subject = require_subject(name);
    Observer *shared = observer_open(&subject, false, &error);
    Observer *fresh = observer_open(&subject, false, &error);
    cr_assert(shared && fresh, "%s", error.text);
    for (size_t i = 0; i < count; i++) {
        Bytes input = buffer_bytes(&inputs[i]);
        const Outcome *full = observer_run(fresh, input, RUN_FULL)->observation.tool;
        const Outcome *quick = observer_run(shared, input, RUN_QUICK)->observation.tool;
        cr_expect_eq(full->verdict, VERDICT_ACCEPTED, "input %zu: %s", i, full->message);
        cr_expect_eq(quick->verdict, VERDICT_ACCEPTED, "input %zu: %s", i, quick->message);
        cr_expect(bytes_equal(quick->output, full->output), "input %zu", i);
    }
    observer_close(shared);
    observer_close(fresh);
}

Test(mlir_sessions, text_may_define_a_named_struct_anew) {
    static const char *const types[] = {"(i32)", "\"box\", (i32)", "\"box\", (f32)", "packed (f32)",
                                        "\"box\", packed (i8)"};
    Buffer inputs[COUNT_OF(types)] = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        buffer_assign(
            &inputs[i],
            bytes_of_text(path_format("llvm.func @f(!llvm.struct<%s>)\n", types[i]).text));
    expect_quick_equals_full("mlir-to-llvm@22", inputs, COUNT_OF(inputs));
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        buffer_free(&inputs[i]);
}

#define MODULE_WITH_BOX_OF(type)                                                                   \
    "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"                   \
    "OpName %box \"box\"\n%member = " type "\n%box = OpTypeStruct %member\n"                       \
    "%pointer = OpTypePointer Private %box\n%variable = OpVariable %pointer Private\n"

Test(mlir_sessions, a_binary_may_define_a_named_struct_anew) {
    Buffer inputs[] = {assemble(MODULE_WITH_BOX_OF("OpTypeInt 32 0")),
                       assemble(MODULE_WITH_BOX_OF("OpTypeFloat 32"))};
    expect_quick_equals_full("spirv-to-mlir@22", inputs, COUNT_OF(inputs));
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        buffer_free(&inputs[i]);
}
