#include "base/memory.h"
#include "tests/harness/llvm_options/comparison.h"

#include <criterion/criterion.h>

Test(cross, writes_what_the_stock_tool_writes_under_drawn_flags) {
    cr_expect_gt(expect_stock_equals_on_seeds("cross", "spirv/shader", 1, 2), 30);
}

// A vertex and a fragment shader of one name, with a block, a buffer, an image and a sampler.
static Buffer two_stages(void) {
    return load_input("tests/harness/llvm_options/inputs/two-stages.spvasm");
}

Test(cross, flags_that_fuzzing_seldom_draws_change_the_output_as_they_do_the_stock_tools) {
    static const char *const flags[][2] = {
        {"", "--stage frag"},
        {"", "--entry main --stage frag"},
        {"--msl", "--rename-entry-point main start vert"},
        {"", "--extension GL_EXT_example"},
        {"", "--rename-interface-variable out 0 renamed"},
        {"", "--rename-interface-variable in 0 renamed"},
        {"", "--flatten-ubo"},
        {"", "--remove-unused-variables"},
        {"", "--es --version 310"},
        {"", "-V"},
        {"", "--reflect"},
        {"--stage frag", "--combined-samplers-inherit-bindings"},
        {"--hlsl --shader-model 50", "--hlsl-auto-binding cbv"},
        {"--hlsl --shader-model 50", "--set-hlsl-vertex-input-semantic 0 NORMAL"},
        {"--hlsl --shader-model 50", "--set-hlsl-named-vertex-input-semantic position NORMAL"},
        {"--hlsl --shader-model 50", "--flatten-ubo --separate-shader-objects"},
        {"--msl", "--msl-shader-input 0 other 4"},
        {"--msl", "--msl-add-shader-input 0 any32 4 vertex"},
        {"--msl --msl-capture-output", "--msl-add-shader-output 3 any16 2 vertex"},
        {"--msl --msl-capture-output", "--mask-stage-output-builtin Position"},
        {"--msl --msl-version 20000", "--msl-dynamic-buffer 0 0"},
        {"--msl --msl-version 20000", "--msl-argument-buffer-tier 1"},
        {"--msl --stage frag", "--msl-enable-frag-output-mask fe"},
    };
    Tool tool = tool_open("cross");
    Buffer module = two_stages(), before = {0};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        buffer_assign(
            &before, run_with(&tool, buffer_bytes(&module), flags[i][0])->observation.tool->output);
        Settings both = settings_of(&tool, path_format("%s %s", flags[i][0], flags[i][1]).text);
        const Outcome *after =
            expect_stock_equals(&tool, buffer_bytes(&module), &both)->observation.tool;
        cr_expect_eq(after->verdict, VERDICT_ACCEPTED, "%s: %s", both.flags, after->message);
        cr_expect_not(bytes_equal(after->output, buffer_bytes(&before)), "%s", both.flags);
    }
    buffer_free(&module);
    buffer_free(&before);
    tool_close(&tool);
}

Test(cross, flags_that_do_not_suit_the_module_are_no_finding) {
    static const char *const flags[] = {"--entry main", "--entry absent", "--stage comp",
                                        "--rename-entry-point absent start vert"};
    Tool tool = tool_open("cross");
    Buffer module = two_stages();
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Settings settings = settings_of(&tool, flags[i]);
        const RunResult *result = expect_stock_equals(&tool, buffer_bytes(&module), &settings);
        cr_expect_eq(result->observation.tool->verdict, VERDICT_UNSUPPORTED, "%s", flags[i]);
        cr_expect_eq(result->faults.count, 0, "%s", flags[i]);
    }
    buffer_free(&module);
    tool_close(&tool);
}

Test(cross, a_command_line_becomes_the_spellings_that_inputs_have_always_carried) {
    require_subject("cross");
    cr_expect_str_eq(
        settings_of_command("spirv-cross -V --version 310 a.spv --output a.glsl", "cross").flags,
        "--vulkan-semantics --version=310");
}
